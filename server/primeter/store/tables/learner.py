"""The private learner's examples, ledgers and weights."""
