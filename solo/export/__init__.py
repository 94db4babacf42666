"""The campaign as a book: one neutral reading of the log, and a writer for each format."""
