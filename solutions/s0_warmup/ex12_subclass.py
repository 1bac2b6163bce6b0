"""A subclass writes only what is different."""


class Animal:
    def __init__(self, name: str) -> None:
        self.name = name

    def sound(self) -> str:
        return "..."

    def sleep(self) -> str:
        return f"{self.name} is asleep"


class Duck(Animal):
    def sound(self) -> str:
        return "Quack"
