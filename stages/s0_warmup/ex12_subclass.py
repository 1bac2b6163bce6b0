"""Task 0.12: Write a subclass

Write a class Duck that is a subclass of Animal. Give it one method, sound, which returns "Quack".
Do not change Animal.

README.md, in this folder, explains the idea and shows an example.
"""


class Animal:
    def __init__(self, name):
        self.name = name

    def sound(self):
        return "..."

    def sleep(self):
        return f"{self.name} is asleep"


# Write your class below this line.
