"""Task 0.5: Fix self

This class is broken: self is missing in two places. Run this file, read the last line of the
error, and fix that place. Then do the same again. It should print: Polly says hello

README.md, in this folder, explains the idea and shows an example.
"""


class Parrot:
    def __init__(self, name):
        self.name = name
        self.word = "nothing"

    def learn(word):
        self.word = word

    def talk(self):
        return f"{self.name} says {word}"


if __name__ == "__main__":
    polly = Parrot("Polly")
    polly.learn("hello")
    print(polly.talk())
