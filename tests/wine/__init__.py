"""Runs oopdeck on Windows CPython, under Wine. See docs/platforms.md."""
