"""`oopdeck verify`."""
