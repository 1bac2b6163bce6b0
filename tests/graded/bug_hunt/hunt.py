"""Finds which of the student's tests can be trusted, and which bugs those catch."""

import sys
from itertools import cycle, zip_longest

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
        self._use_chance = set()
        with_runner(stage, "conftest.py" in files, self._run)
        self.notes = {file: self._notes_on(file) for file in files}

    def _notes_on(self, file):
        """For each test of the file that does less than it seems to: its name, and a sentence."""
        notes = self._reading.never_run(file)
        for test in sorted(self.trusted, key=self._reading.line_of):
            if test[0] == file and (sentence := self._reading.weakness_of(test)):
                notes.append((test[1], sentence))
        return notes

    def _run(self, runner):
        self._runner = runner
        for file in sorted(self._reading.files):
            if file.startswith("test_"):
                self._first_run(file)
        for test, seed in self._unlucky_seeds(self._use_chance & self.trusted):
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
        """Run the file's tests on the reference: together, as pytest does, and each by itself."""
        with self._on(self._reference):
            tests, error = self._runner.collect(file, seed=0)
            if error:
                self._set_aside((file, ""), "test-file-cannot-run", error=error)
            runnable = {test: cases for test, cases in tests.items() if not self._forbidden(test)}
            errors = self._run_together(runnable)
            self._imports[file] = {m for m in self._reference if f"stages.{m}" in sys.modules}
        for test in tests:
            if forbidden := self._forbidden(test):
                self._set_aside(test, *forbidden)
            elif not marked_task(errors.get(test)):  # or else it is not written yet
                self.trusted.add(test)
                self._run_alone(test, errors.get(test))

    def _forbidden(self, test):
        """The fault of a test that must not be run, and the name that shows it."""
        names = self._reading.names_behind(test)
        if found := names & READS_SOURCE:
            return "test-reads-the-source", min(found)
        if found := names & READS_THE_KEYBOARD:
            return "test-reads-the-keyboard", min(found)
        return None

    def _run_together(self, tests):
        """The first error of each test that fails."""
        in_order = [(test, case) for test, cases in tests.items() for case in cases]
        next_cases = [case for _, case in in_order[1:]]
        errors = {}
        for (test, case), next_case in zip_longest(in_order, next_cases):
            if error := self._runner.run(case, 0, next_case):
                errors.setdefault(test, error)
            if self._runner.used_chance:
                self._use_chance.add(test)
        return errors

    def _run_alone(self, test, error_together):
        file, name = test
        with self._on(self._reference):
            tests, _ = self._runner.collect(file, seed=0, only=name)
            cases = tests.get(test, [])[::-1]  # so that no case can rely on an earlier one
            error = self._failure(cases, seed=0)
            if error and error_together:
                is_unsteady = test in self._use_chance and self._passes_at_times(cases)
                fault = "test-is-unsteady" if is_unsteady else "test-fails-on-correct-code"
                self._set_aside(test, fault, error=error_together)
            elif error:
                self._set_aside(test, "test-needs-another-test", error=error)
            elif error_together:
                self._set_aside(test, "test-fails-after-another-test", error=error_together)

    def _failure(self, cases, seed):
        for case in cases:
            if error := self._runner.run(case, seed):
                return error
        return None

    def _unlucky_seeds(self, tests):
        found = []
        with self._on(self._reference):
            for file, name in sorted(tests):
                cases = self._runner.collect(file, seed=0, only=name)[0].get((file, name), [])
                for seed, case in zip(range(1, RUNS_WITH_CHANCE), cycle(cases), strict=False):
                    if self._runner.run(case, seed):
                        found.append(((file, name), seed))
                        break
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
