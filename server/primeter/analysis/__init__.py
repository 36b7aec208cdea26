"""Content in, findings out."""
