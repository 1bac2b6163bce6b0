"""The Python of the page "For teachers", which students do not download."""
