"""A page response or an archive in, records out. Each network's folder exports one `SOURCE`."""
