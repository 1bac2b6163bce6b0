"""Tests of the tool, the games, the notebooks and the packaging."""
