"""Two objects of one class."""


class Cat:
    def __init__(self, name: str, age: int) -> None:
        self.name = name
        self.age = age


tom = Cat("Tom", 3)
luna = Cat("Luna", 5)
