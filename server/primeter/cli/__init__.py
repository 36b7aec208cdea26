"""The command line. Each command imports its service when it runs, so that a check starts fast."""
