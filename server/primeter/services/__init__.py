"""The use cases. The command line and the API each call one and present its result."""
