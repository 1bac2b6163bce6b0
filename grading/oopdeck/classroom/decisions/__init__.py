"""What the instructor decides: the late policy, and the adjustments for single students."""
