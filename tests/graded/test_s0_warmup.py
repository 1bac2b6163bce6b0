"""Stage 0: small exercises, with one idea each."""

from oopdeck.checks import (
    StudentCode,
    check,
    expect,
    expect_error,
    expect_read_only,
    expect_that,
    shown_as,
    standing_in,
)

from .prediction_tools import expect_as_predicted, expect_unchanged

student = StudentCode(
    "s0_warmup",
    ex01_class="Ball",
    ex02_state="Dog",
    ex03_method="Bowl",
    ex04_two_objects="Cat tom luna",
    ex05_self="Parrot",
    ex06_two_names="two_names predicted_length",
    ex07_str="Fish",
    ex08_property="Rabbit",
    ex09_raise="Cage",
    ex10_type_hints="Basket",
    ex11_class_attribute="two_hamsters predicted_toys",
    ex12_subclass="Animal Duck",
    ex13_which_method="who_answers predicted_sound",
)


@shown_as(lambda name: f"{name}()")
def result_of(name):
    """What a function returns on its first call, before anything is left over from another."""
    with standing_in({}):
        return getattr(student, name)()


def is_a_new_class(thing):
    return isinstance(thing, type) and thing.__module__ != "builtins"


@check("0.1")
def test_ball_is_a_class():
    """Ball is a class, and Ball() makes an object"""
    expect_that(student.Ball, is_a_new_class(student.Ball), "a class")
    expect(isinstance(student.Ball(), student.Ball), True)


@check("0.2")
def test_dog_keeps_its_name_and_age():
    """A dog keeps the name and the age that it is given"""
    for name, age in [("Rex", 4), ("Bella", 11), ("Pup", 0)]:
        dog = student.Dog(name, age)
        expect(dog.name, name)
        expect(dog.age, age)


@check("0.2")
def test_each_dog_has_its_own_state():
    """Making a second dog does not change the first

    What you keep on self belongs to one object. What you keep on the class is shared by all.
    """
    rex = student.Dog("Rex", 4)
    student.Dog("Bella", 11)
    expect(rex.name, "Rex")
    expect(rex.age, 4)


@check("0.3")
def test_fill_adds_biscuits():
    """fill adds to the biscuits that are already in the bowl"""
    for first, second, total in [(3, 2, 5), (1, 10, 11), (7, 0, 7)]:
        bowl = student.Bowl()
        bowl.fill(first)
        expect(bowl.biscuits, first)
        bowl.fill(second)
        expect(bowl.biscuits, total)


@check("0.3")
def test_each_bowl_has_its_own_biscuits():
    """Filling one bowl does not fill another"""
    bowl = student.Bowl()
    other = student.Bowl()
    bowl.fill(3)
    expect(other.biscuits, 0)


@check("0.4", about="tom")
def test_tom_is_a_cat():
    """tom is a Cat with the name "Tom" and the age 3"""
    expect_that(student.tom, isinstance(student.tom, student.Cat), "a Cat object")
    expect(student.tom.name, "Tom")
    expect(student.tom.age, 3)


@check("0.4", about="luna")
def test_luna_is_another_cat():
    """luna is a Cat with the name "Luna" and the age 5"""
    expect_that(student.luna, isinstance(student.luna, student.Cat), "a Cat object")
    expect(student.luna.name, "Luna")
    expect(student.luna.age, 5)


@check("0.5")
def test_parrot_learns():
    """learn keeps the word on the parrot"""
    for word in ["hello", "biscuit"]:
        polly = student.Parrot("Polly")
        polly.learn(word)
        expect(polly.word, word)


@check("0.5", about="Parrot.talk")
def test_parrot_says_its_own_word():
    """Each parrot says its own name and the word that it has learned"""
    polly = student.Parrot("Polly")
    rio = student.Parrot("Rio")
    expect(polly.talk(), "Polly says nothing")
    polly.learn("hello")
    rio.learn("goodbye")
    expect(polly.talk(), "Polly says hello")
    expect(rio.talk(), "Rio says goodbye")


@check("0.6", about="two_names")
def test_two_names_is_unchanged():
    """The function is as it was supplied"""
    expect_unchanged(result_of("two_names"), 4, student.two_names)


@check("0.6")
def test_two_names_is_as_predicted():
    """two_names() returns what you predicted"""
    expect_as_predicted(
        student.two_names,
        student.predicted_length,
        result=4,
        example="one_shelf",
        because="= never copies. `shelf = books` gives one list a second name, so a change made "
        "through either name is seen through both.",
    )


@check("0.7")
def test_fish_shows_as_text():
    """str(fish) is the name and then "the fish\""""
    for name, text in [("Goldie", "Goldie the fish"), ("Finn", "Finn the fish")]:
        expect(str(student.Fish(name)), text)


@check("0.8")
def test_rabbit_has_a_name():
    """rabbit.name gives the name, with no () after it"""
    for name in ["Clover", "Hazel"]:
        rabbit = student.Rabbit(name)
        expect(rabbit.name, name)


@check("0.8")
def test_rabbits_name_is_read_only():
    """Assigning to rabbit.name is an error

    An ordinary attribute can be changed by anyone. A property cannot.
    """
    rabbit = student.Rabbit("Clover")
    expect_read_only(rabbit, "name", "Bob")


@check("0.9")
def test_small_cage_is_refused():
    """A size of less than 1 raises ValueError"""
    for size in [0, -1, -20]:
        with expect_error(ValueError):
            student.Cage(size)


@check("0.9")
def test_any_other_size_is_kept():
    """A size of 1 or more is kept"""
    for size in [1, 2, 50]:
        expect(student.Cage(size).size, size)


@check("0.10")
def test_count_returns_an_int():
    """count returns a whole number, as `-> int` promises"""
    for toys, count in [(["ball", "bone"], 2), (["rope"], 1), ([], 0)]:
        expect(student.Basket(toys).count(), count)


@check("0.10", about="Basket.first")
def test_first_returns_text_or_none():
    """first returns the first toy, or None if there are no toys"""
    for toys, first in [(["ball", "bone"], "ball"), (["rope"], "rope"), ([], None)]:
        basket = student.Basket(toys)
        expect(basket.first(), first)
        expect(basket.first(), first)


@check("0.11", about="two_hamsters")
def test_two_hamsters_is_unchanged():
    """The class and the function are as they were supplied"""
    expect_unchanged(result_of("two_hamsters"), 3, student.two_hamsters)


@check("0.11")
def test_two_hamsters_is_as_predicted():
    """two_hamsters() returns what you predicted"""
    expect_as_predicted(
        student.two_hamsters,
        student.predicted_toys,
        result=3,
        example="Dog two_dogs",
        because="`tricks = []` ran only once, so there is one list, and every dog uses it. To "
        "give each its own, you would write `self.tricks = []` in __init__.",
    )


@check("0.12")
def test_duck_is_an_animal():
    """Duck is a subclass of Animal, and inherits its methods"""
    expect(issubclass(student.Duck, student.Animal), True)
    dot = student.Duck("Dot")
    expect(dot.name, "Dot")
    expect(dot.sleep(), "Dot is asleep")


@check("0.12")
def test_duck_quacks():
    """A duck's sound is Quack"""
    expect(student.Duck("Dot").sound(), "Quack")


@check("0.12", about="Animal.sound")
def test_other_animals_do_not_quack():
    """Animal is as it was

    A subclass changes what it needs in its own class, and leaves its parent alone.
    """
    expect(student.Animal("Bo").sound(), "...")


@check("0.13", about="who_answers")
def test_who_answers_is_unchanged():
    """The classes and the function are as they were supplied"""
    expect_unchanged(result_of("who_answers"), "Hoot", student.who_answers)


@check("0.13")
def test_who_answers_is_as_predicted():
    """who_answers() returns what you predicted"""
    expect_as_predicted(
        student.who_answers,
        student.predicted_sound,
        result="Hoot",
        example="Pet Rabbit whose_food",
        because="dinner is written in Pet, but self is a Rabbit. So Python looks in Rabbit first.",
    )
