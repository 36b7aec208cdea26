"""What a photo or video shows, and safer copies of it."""
