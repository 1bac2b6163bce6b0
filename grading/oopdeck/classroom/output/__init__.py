"""What a run leaves for the instructor: the output folder and the files in it."""
