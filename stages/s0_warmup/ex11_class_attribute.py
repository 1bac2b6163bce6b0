"""Task 0.11: Predict: whose toys

Read the class and the function, and predict the number that the function returns.
Do not run the code, and do not change it. A wrong answer costs nothing: you will see why.
"""


class Hamster:
    toys = []

    def give(self, toy):
        self.toys.append(toy)


def two_hamsters():
    pip = Hamster()
    nut = Hamster()
    pip.give("wheel")
    pip.give("tube")
    nut.give("ball")
    return len(nut.toys)


predicted_toys = None  # Replace None with your answer: a number.
