"""What Facebook and Instagram write alike, in their pages and their exports."""
