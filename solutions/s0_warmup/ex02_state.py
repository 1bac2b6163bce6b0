"""An object that remembers two things."""


class Dog:
    def __init__(self, name: str, age: int) -> None:
        self.name = name
        self.age = age
