"""Routes for backing up, restoring and erasing everything."""

from fastapi import APIRouter

router = APIRouter()
