"""Primeter: what your social accounts give away."""
