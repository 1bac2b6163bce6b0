"""One pytest session, in this process, that runs the same tests on one program after another."""

import io
import os
import random
import unittest
import warnings
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path

import pytest

from oopdeck.checks import Blocked, Endless, GraderFault, step_limit, student_module

MOST_STEPS = 20_000
FOLDER = Path(__file__).parent
UNWANTED = """cacheprovider doctest faulthandler junitxml logging pastebin setuponly setupplan
stepwise threadexception unraisableexception warnings"""
OPTIONS = ["-qs", "--assert=plain", "--noconftest", "-c", os.devnull, f"--rootdir={FOLDER}"]
FAILURES = Exception, pytest.fail.Exception, pytest.skip.Exception, SystemExit, Endless, Blocked
LEFT_OUT = pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest
MISMATCHES = AssertionError, pytest.fail.Exception


def with_runner(stage, has_conftest, use):
    """Return `use(runner)`. A runner works only while pytest's session lasts."""
    plugin = _TakesOver(lambda session: use(Runner(session, stage, has_conftest, chance)))
    said = io.StringIO()
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(name, raising=False)
        chance = _Chance(patch)
        with redirect_stdout(said), redirect_stderr(said):
            pytest.main(OPTIONS + [f"-pno:{name}" for name in UNWANTED.split()], plugins=[plugin])
    if plugin.error or not plugin.results:
        raise plugin.error or GraderFault(f"pytest did not start: {said.getvalue()[-300:]}")
    return plugin.results[0]


class _TakesOver:
    """A plugin that takes the place of pytest's own search for tests, and its loop over them."""

    def __init__(self, use):
        self.results, self.error = [], None
        self._use = use

    def pytest_collection(self):
        return True

    def pytest_runtestloop(self, session):
        try:
            self.results.append(self._use(session))
        except BaseException as error:  # which pytest would only print
            self.error = error
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        """Only subtests make reports here. One that fails must fail its test, and not be kept."""
        if call.excinfo and not isinstance(call.excinfo.value, LEFT_OUT):
            raise call.excinfo.value


class _Chance:
    """Makes all chance follow from one seed, so that the same tests always get the same grade."""

    def __init__(self, patch):
        self._source = source = random.Random(0)
        seed = random.Random.seed

        def seed_from_source(generator, a=None, version=2):
            seed(generator, source.random() if a is None else a, version)

        patch.setattr(random.Random, "seed", seed_from_source)
        patch.setattr(random, "_urandom", source.randbytes)
        patch.setattr(os, "urandom", source.randbytes)
        self._as_it_was = dict(vars(random))
        self._unused = {}

    def begin(self, seed):
        self._source.seed(seed + 1000)
        random.seed(seed)
        if seed not in self._unused:
            self._unused[seed] = random.Random(seed).random(), random.Random(seed + 1000).random()
        self._seed = seed

    def end(self):
        """Return whether chance was used."""
        vars(random).update(self._as_it_was)  # a test may have replaced random.shuffle for good
        return (random.random(), self._source.random()) != self._unused[self._seed]


class _Imported(pytest.Module):
    """A file of tests that the engine has imported already."""

    imported = None
    only = None  # the one function to collect, beside the classes

    def _getobj(self):
        return self.imported

    def funcnamefilter(self, name):
        return self.only in (None, name) and super().funcnamefilter(name)


class Runner:
    def __init__(self, session, stage, has_conftest, chance):
        self.used_chance = False  # in the latest run
        self._session = session
        self._stage = stage
        self._has_conftest = has_conftest
        self._chance = chance
        self._numbers = count()

    def collect(self, file, seed, only=None):
        """The file's cases, by test, and None; or else no cases, and what went wrong.

        With `only`, the name of a test, other tests may be left out to save time.
        """
        tests, stopped = {}, []
        with self._attempt(seed, stopped):
            module = student_module(f"{self._stage}.{file.removesuffix('.py')}")
            if self._has_conftest:
                for name, value in vars(student_module(f"{self._stage}.conftest")).items():
                    if not name.lower().startswith(("__", "test")):
                        vars(module).setdefault(name, value)
            # An id of its own keeps this import's fixtures apart from those of earlier ones.
            nodeid = f"{next(self._numbers)}/{file}"
            node = _Imported.from_parent(self._session, path=FOLDER / file, nodeid=nodeid)
            node.imported, node.only = module, only
            for case in _cases(node):
                classes = [each.name for each in case.listchain() if isinstance(each, pytest.Class)]
                if not (case.get_closest_marker("xfail") or case.get_closest_marker("skip")):
                    name = ".".join([*classes, case.originalname])
                    tests.setdefault((file, name), []).append(case)
        return ({}, stopped[0]) if stopped else (tests, None)

    def run(self, case, seed, next_case=None):
        """What made the case fail, or None. Fixtures with a wider scope last until `next_case`."""
        hook, stopped = self._session.config.hook, []
        with self._attempt(seed, stopped):
            try:
                hook.pytest_runtest_setup(item=case)
                hook.pytest_runtest_call(item=case)
                for kept in vars(case).pop("_excinfo", None) or ():  # unittest does not raise
                    raise kept.value
            finally:
                try:
                    hook.pytest_runtest_teardown(item=case, nextitem=next_case)
                finally:
                    case._initrequest()  # so that it can be run again
        return stopped[0] if stopped else None

    @contextmanager
    def _attempt(self, seed, stopped):
        self._chance.begin(seed)
        try:
            with step_limit(MOST_STEPS):
                yield
        except FAILURES as error:
            if not isinstance(error, LEFT_OUT):
                stopped.append(error)
        finally:
            self.used_chance = self._chance.end()


def _cases(node):
    if isinstance(node, pytest.Item):
        yield node
    else:
        for child in node.collect():
            yield from _cases(child)
