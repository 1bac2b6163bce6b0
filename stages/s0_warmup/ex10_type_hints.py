"""Task 0.10: Read a type hint

The type hints are right, but count and first do not always return what their hints promise.
Fix those two methods. When you run this file, it should print 3 and then None.

README.md, in this folder, explains the idea and shows an example.
"""


class Basket:
    def __init__(self, toys: list[str]) -> None:
        self.toys = toys

    def count(self) -> int:
        """Return how many toys there are."""
        return str(len(self.toys))

    def first(self) -> str | None:
        """Return the first toy, if there is one."""
        return self.toys[0]


if __name__ == "__main__":
    print(Basket(["ball", "bone"]).count() + 1)
    print(Basket([]).first())
