"""Finds eyes and faces, tells whose they are, and rebuilds the owner's own."""
