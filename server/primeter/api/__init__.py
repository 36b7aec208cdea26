"""The HTTP interface, on loopback only."""
