"""The shell commands, each imported only when it is chosen."""
