"""How surely accounts, items and facts tie to one person."""
