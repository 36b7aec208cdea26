"""The clean-up plan: the few actions that lower an account's score most."""
