"""What two profiles have in common, weighed by how rare it is."""
