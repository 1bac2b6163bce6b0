"""Autograders for hosted services. Each carries the tool and the course within it."""
