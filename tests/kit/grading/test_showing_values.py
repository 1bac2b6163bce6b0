"""How a failure shows a value that has no text of its own."""

from oopdeck.checks.showing import show


def test_only_a_function_in_a_class_is_called_a_method():
    def ball():
        pass

    class Dog:
        def bark(self):
            pass

    assert show(show) == "the function show itself, not called"
    assert show(ball) == "the function ball itself, not called"
    assert show(Dog().bark) == "the method bark itself, not called"
    assert show("".lower) == "the method lower itself, not called"
