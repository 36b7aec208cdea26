"""Where each format keeps its metadata, and the same file without it. Image libraries can only re-encode."""
