"""A class attribute belongs to every object of the class."""


class Hamster:
    toys: list[str] = []

    def give(self, toy: str) -> None:
        self.toys.append(toy)


def two_hamsters() -> int:
    pip = Hamster()
    nut = Hamster()
    pip.give("wheel")
    pip.give("tube")
    nut.give("ball")
    return len(nut.toys)


predicted_toys = 3
