"""Explains a failure: what happened, where, and why."""
