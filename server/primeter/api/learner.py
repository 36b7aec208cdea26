"""Routes for topics and the private learner."""

from fastapi import APIRouter

router = APIRouter()
