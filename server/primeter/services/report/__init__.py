"""The report: everything that Primeter has to say, in one file."""
