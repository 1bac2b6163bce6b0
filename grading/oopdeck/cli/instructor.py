"""The commands that grade a class."""
