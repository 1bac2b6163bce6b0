"""Methods that return what their type hints promise."""


class Basket:
    def __init__(self, toys: list[str]) -> None:
        self.toys = toys

    def count(self) -> int:
        """Return how many toys there are."""
        return len(self.toys)

    def first(self) -> str | None:
        """Return the first toy, if there is one."""
        if not self.toys:
            return None
        return self.toys[0]


if __name__ == "__main__":
    print(Basket(["ball", "bone"]).count() + 1)
    print(Basket([]).first())
