"""The graded checks: one suite for each stage. Grading uses the course's own copy."""
