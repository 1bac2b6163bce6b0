"""What a rewritten assertion calls. It passes when the original would, and fails as a Mismatch."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import TracebackType
from typing import Any, NoReturn

from ...checks.showing import show, show_error, tidy
from ...checks.signals import Mismatch, marked_task

TESTS: dict[str, Callable[[Any, Any], object]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "is": operator.is_,
    "is not": operator.is_not,
    "in": lambda item, container: item in container,
    "not in": lambda item, container: item not in container,
    "isinstance": isinstance,
    "startswith": lambda text, start: text.startswith(start),
    "endswith": lambda text, end: text.endswith(end),
    "true": lambda value, _: value,
    "false": lambda value, _: not value,
}
# What is wanted when the other side is on the right, and when it is on the left.
WORDS = {
    "==": ("{}", "{}"),
    "!=": ("something not equal to {}", "something not equal to {}"),
    "<": ("less than {}", "more than {}"),
    "<=": ("at most {}", "at least {}"),
    ">": ("more than {}", "less than {}"),
    ">=": ("at least {}", "at most {}"),
    "is": ("{}", "{}"),
    "is not": ("anything but {}", "anything but {}"),
    "in": ("something that is in {}", "something that contains {}"),
    "not in": ("something that is not in {}", "something that does not contain {}"),
    "isinstance": ("an object of the class {}",),
    "not isinstance": ("an object that is not of the class {}",),
    "startswith": ("text that starts with {}",),
    "endswith": ("text that ends with {}",),
    "true": ("True",),
    "false": ("False",),
    "none": ("None",),
    "not none": ("anything but None",),
    "about": ("about {}",),
    "not about": ("something that is not about {}",),
    "same items": ("{}, in any order",),
    "matches": ("text that matches the pattern {}",),
    "does not match": ("text that does not match the pattern {}",),
}
UNITTEST_METHODS = {
    **{f"assert{kind}Equal": "==" for kind in "MultiLine Sequence List Tuple Set Dict".split()},
    "assertEqual": "==",
    "assertNotEqual": "!=",
    "assertLess": "<",
    "assertLessEqual": "<=",
    "assertGreater": ">",
    "assertGreaterEqual": ">=",
    "assertIs": "is",
    "assertIsNot": "is not",
    "assertIn": "in",
    "assertNotIn": "not in",
    "assertIsInstance": "isinstance",
    "assertNotIsInstance": "not isinstance",
    "assertTrue": "true",
    "assertFalse": "false",
    "assertIsNone": "none",
    "assertIsNotNone": "not none",
    "assertAlmostEqual": "about",
    "assertNotAlmostEqual": "not about",
    "assertCountEqual": "same items",
    "assertRegex": "matches",
    "assertNotRegex": "does not match",
}
WITH_ONE_SIDE = ("true", "false", "none", "not none")

Condition = tuple[str, Any, str, bool]  # as in `rewriting`, with the other side's value


def expect_all(
    got: Any, conditions: Sequence[Condition], message: Callable[[], object], about: str
) -> None:
    """For an `assert` statement."""
    for sign, other, _, is_on_the_left in conditions:
        try:
            holds = TESTS[sign](other, got) if is_on_the_left else TESTS[sign](got, other)
        except TypeError as error:  # such as from `None < 3`
            if _is_from_the_student(error):
                raise
            holds = False
        if not holds or (sign == "==" and _equals_anything(got, other)):
            _fail(got, conditions, message(), about)


def expect_method(
    got: Any,
    method: tuple[str, Callable[..., object], bool, str],
    others: list[Any],
    options: dict[str, Any],
    about: str,
) -> None:
    """For one of unittest's methods, which is itself asked for the verdict."""
    name, call, is_swapped, source = method
    sign, arguments = UNITTEST_METHODS[name], list(others)
    arguments.insert(1 if is_swapped else 0, got)
    rest = [None, *others] if sign in WITH_ONE_SIDE or not others else others
    try:
        call(*arguments, **options)
        holds = not (sign == "==" and _equals_anything(got, rest[0]))
    except (AssertionError, TypeError) as error:
        if _is_from_the_student(error):
            raise
        holds = False
    if not holds:
        texts = [each for each in rest[1:] if isinstance(each, str)]
        message = options.get("msg") or (texts[-1] if texts else None)
        _fail(got, [(sign, rest[0], source, is_swapped)], message, about)


class ExpectError:
    """Goes round `pytest.raises` or `assertRaises`, and leaves the verdict to it."""

    def __init__(self, kind: Any, manager: Any, pattern: object = None) -> None:
        self._kind, self._manager, self._pattern = kind, manager, pattern

    def __enter__(self) -> Any:
        return self._manager.__enter__()

    def __exit__(self, kind: Any, error: BaseException | None, trail: TracebackType | None) -> bool:
        is_a_signal = kind is not None and kind.__module__ == Mismatch.__module__
        if is_a_signal or marked_task(error):
            return False
        try:
            if self._manager.__exit__(kind, error, trail):
                return True
        except BaseException as complaint:
            if not (isinstance(complaint, AssertionError) or is_pytest_outcome(complaint)):
                raise
        # These are slips on the way to the `raise`, and are best reported as themselves.
        is_a_slip = isinstance(error, NameError | AttributeError | RecursionError)
        if is_a_slip and not isinstance(error, self._kind):
            return False
        kinds = self._kind if isinstance(self._kind, tuple) else (self._kind,)
        wanted = " or ".join(map(show, kinds))
        if self._pattern:
            wanted += f", with a message that matches {show(self._pattern)}"
        got = show_error(error.with_traceback(trail)) if error else "no error"
        is_right_kind = isinstance(error, self._kind)  # so only its message is wrong
        raise Mismatch(error, wanted if is_right_kind else self._kind, got, wanted) from None


def is_pytest_outcome(error: BaseException) -> bool:
    """Such as `pytest.fail` and `pytest.skip` raise."""
    return any(kind.__name__ == "OutcomeException" for kind in type(error).__mro__)


def _fail(got: Any, conditions: Sequence[Condition], message: object, about: str) -> NoReturn:
    sign, other, source, _ = conditions[0]
    if sign == "==" and type(other).__name__.startswith("Approx"):  # from `pytest.approx`
        sign, other = "about", other.expected
        conditions = [("about", other, source, False)]
    got_text, expected_text = show(got), " and ".join(map(_wanted, conditions))
    if sign in ("==", "!=", "<", "<=", ">", ">=") and _is_the_students(got):
        if _is_the_students(other) or _equals_anything(got, other):
            fault = "gives False" if _is_the_students(other) else "is True for any value"
            got_text += f" (comparing it by {sign} {fault})"
    elif got_text == expected_text:
        another = f"another {type(got).__name__}, not the same one"
        got_text += f" ({another if sign == 'is' else 'it looks the same, but is not equal'})"
    if about:
        expected_text += f" (for {about})"
    if message:
        expected_text += f"\n{tidy(str(message))}"
    is_exact = len(conditions) == 1 and sign in ("==", "is", "about")
    truth = {"true": True, "false": False, "none": None}
    expected = other if is_exact else truth.get(sign, expected_text)
    raise Mismatch(got, expected, got_text, expected_text)


def _wanted(condition: Condition) -> str:
    sign, other, source, is_on_the_left = condition
    text = show(other)
    if _is_the_students(other):  # it may print badly, or wrongly, so the test's own words are used
        text = {"==": "equal to {}", "is": "the same object as {}"}.get(sign, "{}").format(source)
    return WORDS[sign][1 if is_on_the_left else 0].format(text)


def _equals_anything(got: Any, expected: object) -> bool:
    """Such an object is no answer where a plain value is wanted."""
    if _is_the_students(got) and not _is_the_students(expected):
        with suppress(Exception):
            return bool(got == object())
    return False


def _is_the_students(value: object) -> bool:
    return str(type(value).__module__).startswith("stages.")


def _is_from_the_student(error: BaseException) -> bool:
    trail = error.__traceback__
    while trail and trail.tb_next:
        trail = trail.tb_next
    return trail is not None and str(trail.tb_frame.f_globals.get("__name__")).startswith("stages.")
