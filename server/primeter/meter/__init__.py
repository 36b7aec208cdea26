"""The PriMe meter: leak = 100 x sensitivity x linkage x visibility, as pure functions."""
