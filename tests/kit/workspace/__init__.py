"""Tests of the commands that a student uses."""
