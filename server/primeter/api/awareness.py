"""Routes for rules, limits and the person's reactions."""

from fastapi import APIRouter

router = APIRouter()
