"""The instructor's own list of the class, from their LMS: read, matched and filled in."""
