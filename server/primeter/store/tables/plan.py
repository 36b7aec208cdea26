"""The clean-up plan's ticks, and past scores."""
