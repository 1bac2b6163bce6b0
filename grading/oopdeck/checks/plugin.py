"""Lets plain `pytest` run the graded suites, with the same words for a failure."""

from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path

import pytest

from ..course import load_course
from ..engine.collect import check_of, load_diagnoses, stage_of
from ..engine.tracing import recording_calls
from ..errors import OopdeckError
from ..submission import read_submission
from ..tutor.explain import Explainer
from ..tutor.outcome import paragraphs
from .patches import undo_patches
from .student import install_loader

CODE = pytest.StashKey[Path]()
SECONDS_PER_CHECK = 20


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--code",
        help="the folder of stages that the graded suites test "
        "(default: solutions/ if there is one, or else stages/)",
    )


def pytest_configure(config: pytest.Config) -> None:
    if chosen := config.getoption("code"):
        places = [config.invocation_params.dir / chosen, config.rootpath / chosen]
    else:
        places = [config.rootpath / "solutions", config.rootpath / "stages"]
    folder = next((place for place in places if place.is_dir()), places[-1])
    try:
        course = load_course()
        submission = read_submission(course, folder)
    except OopdeckError as error:
        raise pytest.UsageError(str(error)) from error
    config.stash[CODE] = submission.root
    install_loader(course).use(submission.sources)


def pytest_report_header(config: pytest.Config) -> str:
    code = config.stash[CODE]
    whose = "the reference" if code.name == "solutions" else "your code"
    with suppress(ValueError):
        code = code.relative_to(config.rootpath.resolve())
    return f"oopdeck: the graded suites test {whose}, in {code.as_posix()}/"


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in filter(check_of, items):
        item.add_marker(pytest.mark.timeout(SECONDS_PER_CHECK))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    check = check_of(item)
    if check is None:
        return (yield)
    course = load_course()
    loader = install_loader(course)
    loader.forget()
    loader.surroundings.tripped = None
    try:
        with recording_calls(loader) as executed:
            yield
        if loader.surroundings.tripped:
            raise loader.surroundings.tripped
        return None
    except (KeyboardInterrupt, pytest.fail.Exception, pytest.skip.Exception):
        raise
    except BaseException as error:
        explainer = Explainer(course.stage(stage_of(item)), loader)
        failure = explainer.failure(check, error, executed)
        outcome = explainer.outcome(check, failure)
    finally:
        undo_patches()
    load_diagnoses(item)
    outcome = explainer.diagnosed(outcome, check, failure, _attempt)
    heading = f"Task {check.task}, {outcome.status}: {check.title}\n{outcome.where}"
    pytest.fail(paragraphs(heading, outcome.message, outcome.diagnosis or ""), pytrace=False)


def _attempt(action: Callable[[], object]) -> object:
    try:
        return action()
    except KeyboardInterrupt:
        raise
    except BaseException:
        return None
    finally:
        undo_patches()
