"""The object's own class is asked first."""


class Bird:
    def sound(self) -> str:
        return "Tweet"

    def greet(self) -> str:
        return self.sound()


class Owl(Bird):
    def sound(self) -> str:
        return "Hoot"


def who_answers() -> str:
    owl = Owl()
    return owl.greet()


predicted_sound = "Hoot"
