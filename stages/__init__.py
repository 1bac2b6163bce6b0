"""The course, one folder for each stage."""
