"""Grading a whole class: from the download, through the workers, to the output folder."""
