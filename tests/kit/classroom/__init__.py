"""Tests of class grading and the hosted autograders."""
