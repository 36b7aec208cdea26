"""Fetches, converts, loads and runs models."""
