"""A student's folder, and the commands that work on it."""
