"""How much of a folder is read. A finished course is 15 files of about 2 kB each."""

MAX_FILE_BYTES = 500_000
MAX_HELPER_BYTES = 2_000_000  # all the student's extra files together
MAX_FOLDERS = 2_000
MAX_DEPTH = 6
