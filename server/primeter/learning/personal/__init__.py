"""The person's own private model. Only `training.py` needs torch, and only the worker process imports it."""
