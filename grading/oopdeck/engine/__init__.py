"""Loads a submission and runs its checks, in plain Python: no process, thread or signal."""
