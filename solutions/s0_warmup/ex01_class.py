"""A class with nothing in it."""


class Ball:
    pass
