"""Chapter 7's experiments: what generalisation techniques and privacy do to accuracy, membership inference and bias."""
