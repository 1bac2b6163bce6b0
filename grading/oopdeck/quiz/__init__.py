"""Questions about a student's own code. Only `making` runs that code, and only in the sandbox."""
