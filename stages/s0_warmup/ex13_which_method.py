"""Task 0.13: Predict: who answers

Read the classes and the function, and predict the text that the function returns.
Do not run the code, and do not change it. A wrong answer costs nothing: you will see why.
"""


class Bird:
    def sound(self):
        return "Tweet"

    def greet(self):
        return self.sound()


class Owl(Bird):
    def sound(self):
        return "Hoot"


def who_answers():
    owl = Owl()
    return owl.greet()


predicted_sound = None  # Replace None with your answer: text, in quotes.
