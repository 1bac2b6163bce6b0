"""Task 0.8: Add a property

Give Rabbit a property called name, which returns self._name.
Other code can then read rabbit.name, but cannot change it.

README.md, in this folder, explains the idea and shows an example.
"""


class Rabbit:
    def __init__(self, name):
        self._name = name

    # Write your property below this line.
