"""`oopdeck gradebook`: the output folders of a term, joined."""
