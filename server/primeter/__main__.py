"""`python -m primeter`, for where the command's own folder is not on the path."""

from primeter.cli.main import main

main()
