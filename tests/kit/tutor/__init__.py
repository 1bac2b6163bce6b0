"""The tutor, on mistakes that were written without sight of it."""
