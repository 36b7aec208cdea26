"""What the items of two accounts have in common."""
