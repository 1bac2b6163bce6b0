"""The course, one folder for each stage."""

# This makes `import run_button` work in a file that is imported, and not run by itself.
from .given import package  # noqa: F401
