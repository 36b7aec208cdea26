"""Choices about profile pictures."""
