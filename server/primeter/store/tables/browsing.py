"""What the dashboard's lists are read from."""
