"""Task 0.4: Make two objects

The class is finished. Use it to make two cats:
tom has the name "Tom" and the age 3. luna has the name "Luna" and the age 5.

README.md, in this folder, explains the idea and shows an example.
"""


class Cat:
    def __init__(self, name, age):
        self.name = name
        self.age = age


tom = None  # Replace None with a new cat.
luna = None  # Replace None with another.
