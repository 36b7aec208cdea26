"""Routes for the clean-up plan, past scores and reports."""

from fastapi import APIRouter

router = APIRouter()
