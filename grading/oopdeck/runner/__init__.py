"""Runs checks in supervised processes. Student code never runs in the caller's."""
