"""Runs student code: the loader, the limits, and what that code can see and do."""
