"""Methods reach their object through self."""


class Parrot:
    def __init__(self, name: str) -> None:
        self.name = name
        self.word = "nothing"

    def learn(self, word: str) -> None:
        self.word = word

    def talk(self) -> str:
        return f"{self.name} says {self.word}"


if __name__ == "__main__":
    polly = Parrot("Polly")
    polly.learn("hello")
    print(polly.talk())
