import inspect

from oopdeck.checks import diagnosis

from ..test_s0_warmup import student


@diagnosis("0.1")
def function_in_place_of_a_class(failure):
    """Ball is a function, because its first line starts with `def`. A class starts with the word
    `class`."""
    return inspect.isfunction(student.Ball)


@diagnosis("0.4")
def class_is_not_called(failure):
    """This is the class Cat itself, and not a cat. To make an object, call the class: write
    brackets after it, with the name and the age inside."""
    return getattr(student, failure.about) is student.Cat


@diagnosis("0.4", about="luna")
def two_names_for_one_cat(failure):
    """tom and luna are two names for one cat, so a change to one is a change to both. `=` never
    copies. Only a call of Cat makes a new cat."""
    return student.tom is student.luna and isinstance(student.tom, student.Cat)


@diagnosis("test_first_returns_text_or_none")
def no_first_toy(failure):
    """An empty list has no item at index 0. The type hint `-> str | None` promises None in that
    case, so find out if the list is empty before you take an item from it."""
    return isinstance(failure.got, IndexError) and student.Basket(["ball"]).first() == "ball"


@diagnosis("0.5", about="Parrot.learn")
def self_is_not_first(failure):
    """In learn, self is not the first parameter. Python always gives the object to the first one,
    so here the parrot and the word have changed places. Put self first."""
    return "self" in list(inspect.signature(student.Parrot.learn).parameters)[1:]
