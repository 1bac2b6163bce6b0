"""Task 0.7: Show it as text

Give Fish a __str__ method, so that print(Fish("Goldie")) prints: Goldie the fish

README.md, in this folder, explains the idea and shows an example.
"""


class Fish:
    def __init__(self, name):
        self.name = name

    # Write your method below this line.
