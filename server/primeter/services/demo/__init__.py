"""A made-up person to try Primeter on."""
