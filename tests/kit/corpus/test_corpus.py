"""Every module of this folder that has `MISTAKES`, `DESIGNS` or `POOR_STYLE` is in the corpus."""

import pytest

from ..support import COURSE
from .entries import DESIGNS, MISTAKES, POOR_STYLE
from .program import faulty_lines


def affected_by(program):
    """The edited stages, and all that build on them."""
    files = {each.file for each in program.edits}
    edited = {stage for stage in COURSE.stages if files & set(stage.files)}
    return [s for s in COURSE.stages if edited & {s, *COURSE.foundations(s)}]


def named(result):
    return [c.misconception for stage in result.stages for c in stage.checks if c.diagnosis]


def sampled(programs, every):
    """The usual run takes a sample, and the thorough one the rest."""
    return [
        pytest.param(program, marks=[pytest.mark.thorough] * bool(number % every))
        for number, program in enumerate(programs)
    ]


@pytest.mark.parametrize("program", sampled(MISTAKES, every=5), ids=repr)
def test_a_mistake_costs_its_own_stage_only_and_gets_its_diagnosis(program, code, grader):
    result = grader.grade(program.apply(code), affected_by(program))

    own, *later = result.stages
    assert own.score < own.max_score
    assert [stage.id for stage in later if not stage.passed] == []
    assert all(check.where and check.message for check in own.checks if check.status != "passed")
    # A diagnosis is right if it has the expected name, or else if it points at the fault.
    faulty = faulty_lines(code, program.stage)
    for check in own.checks:
        if check.misconception not in (None, program.diagnosis, "endless-loop"):
            assert check.where in faulty, f"{check.misconception}: {check.diagnosis}"
    if program.diagnosis:
        assert own.failures(own.next_task)[0].misconception


@pytest.mark.parametrize("program", DESIGNS, ids=repr)
def test_a_correct_design_gets_full_marks_and_no_remark(program, code, grader):
    result = grader.grade(program.apply(code), affected_by(program))

    assert [c for stage in result.stages for c in stage.checks if c.status != "passed"] == []
    assert {stage.foundation for stage in result.stages} == {"own"}
    assert not (named(result) or result.problems)
    assert not any(s.advice for s in result.stages if not COURSE.stage(s.id).review)


@pytest.mark.parametrize(("words", "program"), POOR_STYLE.items(), ids=repr)
def test_poor_style_gets_full_marks_and_advice(words, program, code, grader):
    result = grader.grade(program.apply(code), affected_by(program))

    assert result.passed
    (advice,) = result.stages[0].advice
    assert words in advice.message
    assert program.edits[0].file in advice.where


def test_the_corpus_is_large_and_mostly_diagnosed():
    assert len(MISTAKES) >= 100
    assert len(DESIGNS) >= 25
    assert sum(program.diagnosis is not None for program in MISTAKES) >= 0.8 * len(MISTAKES)
