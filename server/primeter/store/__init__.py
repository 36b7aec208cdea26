"""The encrypted store, and the few files that must be readable while it is locked."""
