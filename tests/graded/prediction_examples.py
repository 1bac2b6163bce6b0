"""For each prediction of the warm-up, another program with the same idea in it.

A wrong prediction is explained on one of these, so that its own answer is still to be found.
"""


def one_shelf():
    books = ["atlas"]
    shelf = books
    shelf.append("poems")
    return books


class Dog:
    tricks = []

    def learn(self, trick):
        self.tricks.append(trick)


def two_dogs():
    rex = Dog()
    bella = Dog()
    rex.learn("sit")
    return bella.tricks


class Pet:
    def food(self):
        return "biscuits"

    def dinner(self):
        return self.food()


class Rabbit(Pet):
    def food(self):
        return "carrots"


def whose_food():
    rabbit = Rabbit()
    return rabbit.dinner()
