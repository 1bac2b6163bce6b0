"""For those who write or change the course: the proof that it is sound."""
