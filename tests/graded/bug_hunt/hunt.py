"""Finds which of the student's tests can be trusted, and which bugs those catch."""

import sys
from itertools import cycle

from oopdeck.checks import Endless, marked_task, standing_in

from .bugs import BUGS
from .designs import DESIGNS
from .programs import edited, reference
from .reading import READS_SOURCE, READS_THE_KEYBOARD, Reading
from .running import MISMATCHES, with_runner
from .wording import evidence_of, fault

RUNS_WITH_CHANCE = 25
REPEATS_OF_A_CATCH = 2


class Hunt:
    """A test is known by its file and its name. All the cases of one stand or fall together."""

    def __init__(self, stage, files):
        self.faults = {}  # by test; a whole file is a test with no name
        self.caught = {}  # by the bug's name: the test that caught it
        self.trusted = set()
        self._stage = stage
        self._reading = Reading(files)
        observed = self._reading.observed.items()
        self._reference = reference()
        self._tests = {f"{stage}.{name[:-3]}": text for name, text in observed if "test" in name}
        self._imports = {}  # by file: the modules that it needs
        with_runner(stage, "conftest.py" in files, self._run)

    @property
    def without_assertions(self):
        return sorted(test for test in self.trusted if not self._reading.checks_something(test))

    def never_run(self, file):
        return self._reading.never_run(file)

    def _run(self, runner):
        self._runner = runner
        use_chance = set()
        for file in sorted(self._reading.files):
            if file.startswith("test_"):
                use_chance |= self._first_run(file)
        for test, seed in self._unlucky_seeds(use_chance & self.trusted):
            # On a fresh import, in case it failed only because its objects were used up.
            self._must_pass({test}, self._reference, "test-is-unsteady", seed=seed)
        for how, edits in DESIGNS.items():
            design = edited(self._reference, edits)
            self._must_pass(self.trusted, design, "test-relies-on-one-design", how)
        hunted = BUGS
        while hunted:
            self.caught |= {bug.name: test for bug in hunted if (test := self._catcher(bug))}
            # A test that has come to fail everywhere has caught nothing; another one may.
            catchers = {self.caught.get(bug.name) for bug in hunted}
            self._must_pass(catchers, self._reference, "test-is-unsteady")
            hunted = [bug for bug in BUGS if self.caught.get(bug.name) in self.faults]
            self.caught = {name: test for name, test in self.caught.items() if test in self.trusted}

    def _on(self, program):
        return standing_in(program | self._tests)

    def _first_run(self, file):
        """Run one file on the reference, and return the tests that used chance."""
        use_chance = set()
        with self._on(self._reference):
            tests, error = self._runner.collect(file, seed=0)
            if error:
                self._set_aside((file, ""), "test-file-cannot-run", error=error)
            for test, cases in tests.items():
                self.trusted.add(test)
                names = self._reading.names_behind(test)
                if found := names & READS_SOURCE:
                    self._set_aside(test, "test-reads-the-source", min(found))
                elif found := names & READS_THE_KEYBOARD:
                    self._set_aside(test, "test-reads-the-keyboard", min(found))
                elif marked_task(error := self._failure(cases, 0, use_chance, test)):
                    self.trusted.remove(test)  # not written yet
                elif error:
                    passes = test in use_chance and self._passes_at_times(cases)
                    name = "test-is-unsteady" if passes else "test-fails-on-correct-code"
                    self._set_aside(test, name, error=error)
            self._imports[file] = {m for m in self._reference if f"stages.{m}" in sys.modules}
        return use_chance

    def _failure(self, cases, seed, use_chance=None, test=None):
        for case in cases:
            error = self._runner.run(case, seed)
            if self._runner.used_chance and use_chance is not None:
                use_chance.add(test)
            if error:
                return error
        return None

    def _unlucky_seeds(self, tests):
        found = []
        with self._on(self._reference):
            for file in sorted({file for file, _ in tests}):
                for test, cases in self._runner.collect(file, seed=0)[0].items():
                    runs = zip(
                        range(1, RUNS_WITH_CHANCE),
                        cycle(cases) if test in tests else (),
                        strict=False,
                    )
                    if seed := next((s for s, case in runs if self._runner.run(case, s)), None):
                        found.append((test, seed))
        return found

    def _passes_at_times(self, cases):
        return any(self._failure(cases, seed) is None for seed in range(1, RUNS_WITH_CHANCE))

    def _must_pass(self, tests, program, name, detail="", seed=0):
        tests = tests & self.trusted
        with self._on(program):
            for file in sorted({file for file, _ in tests}):
                found, stopped = self._runner.collect(file, seed)
                for test in sorted(test for test in tests if stopped and test[0] == file):
                    self._set_aside(test, name, detail, stopped)
                for test, cases in found.items():
                    if test in tests and (error := self._failure(cases, seed)):
                        self._set_aside(test, name, detail, error)

    def _catcher(self, bug):
        module = bug.edits[0].module
        files = {file for file, _ in self.trusted if module in self._imports[file]}
        with self._on(edited(self._reference, bug.edits)):
            # The file that imports the least is the likeliest to be about this module.
            for file in sorted(files, key=lambda file: (len(self._imports[file]), file)):
                for test, cases in self._runner.collect(file, seed=0)[0].items():
                    if test in self.trusted and any(self._catches(test, case) for case in cases):
                        return test
        return None

    def _catches(self, test, case):
        error = self._runner.run(case, seed=0)
        if error is None:
            return False
        if not (isinstance(error, MISMATCHES) or self._reading.checks_something(test)):
            return False
        again = (self._runner.run(case, seed=0) for _ in range(REPEATS_OF_A_CATCH))
        if not (isinstance(error, Endless) or all(again)):
            self._set_aside(test, "test-is-unsteady")  # by a chance that no seed controls
        return test in self.trusted

    def _set_aside(self, test, name, detail="", error=None):
        file, function = test
        where, evidence = evidence_of(error, self._stage, self._reading) if error else (None, "")
        where = where or f"{self._stage}/{file}:{self._reading.line_of(test)}"
        self.faults[test] = fault(name, function or file, where, detail, evidence)
        self.trusted.discard(test)
