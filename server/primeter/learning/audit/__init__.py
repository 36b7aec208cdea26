"""What a trained model gives away and whom it serves worse, measured from its outputs alone, without torch."""
