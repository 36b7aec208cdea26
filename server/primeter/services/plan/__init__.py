"""The clean-up plan of a stored account: making it, showing it, ticking it off, and the score over time."""
