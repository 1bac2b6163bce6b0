"""The most that one student may hand in. Virtual environments and caches are never opened."""

from ...submission import find

UNPACKED_BYTES = 200_000_000  # also the most for an archive itself
ZIP_ENTRIES = 50_000
ZIP_NESTING = 3
FOLDER_DEPTH = 30
PYTHON_FILES = 1_000
PYTHON_BYTES = 10_000_000
NOTEBOOK_BYTES = 20_000_000

# Beyond these limits, the files that are not code are left behind.
DATA_FILES = find.DATA_FILES
DATA_BYTES = find.DATA_BYTES

# Each check has its own limits, so only a fault of the grader can take this long.
SECONDS_PER_STUDENT = 3_600
