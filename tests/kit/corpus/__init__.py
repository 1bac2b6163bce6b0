"""Known programs, each a small edit to the reference, and the grade that each must get."""
