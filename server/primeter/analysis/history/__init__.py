"""What a reader can conclude from many items together, though no single one says it."""
