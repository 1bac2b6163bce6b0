"""From the outcomes of checks to points."""
