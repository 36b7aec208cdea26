"""Primeter: what your social accounts give away."""

import os

# NumPy reads it on import. Its idle threads spin after each small product, which took a sixth of an import's CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
