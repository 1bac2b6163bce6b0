"""Task 0.2: Give it state

Give Dog an __init__ method that takes a name and an age.
It keeps them on the object, as self.name and self.age.

README.md, in this folder, explains the idea and shows an example.
"""


class Dog:
    pass  # Replace this line with your __init__ method.
