"""The most that one student may hand in. Virtual environments and caches are never opened."""

UNPACKED_BYTES = 200_000_000  # also the most for a zip itself
ZIP_ENTRIES = 50_000
ZIP_NESTING = 3
FOLDER_DEPTH = 30
PYTHON_FILES = 1_000
PYTHON_BYTES = 10_000_000

# Other files are passed on, since code may read them. Beyond these limits they are left behind.
DATA_FILES = 500
DATA_BYTES = 5_000_000

# Each check has its own limits, so only a fault of the grader can take this long.
SECONDS_PER_STUDENT = 3_600
