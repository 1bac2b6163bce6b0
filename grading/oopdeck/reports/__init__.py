"""Ways to show a Result."""
