"""Task 0.9: Raise an error

A cage needs room for at least 1 animal. Make __init__ raise ValueError if size is less than 1.

README.md, in this folder, explains the idea and shows an example.
"""


class Cage:
    def __init__(self, size):
        # Test size here, before it is kept.
        self.size = size
