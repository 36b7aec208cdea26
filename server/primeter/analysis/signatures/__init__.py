"""Compact signatures of items, which linkage compares."""
