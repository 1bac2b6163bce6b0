"""Runs an instructor's ordinary pytest or unittest files as a stage's checks.

Such a file imports the solution by its plain name, at its top, so it is run afresh for each check,
on the student's code as that is loaded then. The tutor may do so hundreds of times in a second,
which is why pytest's own collection is not used. Its marks, `raises` and `approx` are.
"""
