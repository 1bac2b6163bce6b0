"""Runs a student's own tests on correct programs, and on programs with a planted bug."""
