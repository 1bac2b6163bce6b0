"""Supplied with the course: read it, but do not edit it. Grading uses its own copy."""
