"""Gathers the advice on one stage. It runs none of the code, and costs no point."""

from collections.abc import Iterable, Mapping
from functools import cache

from .course import Course, Stage
from .submission import Problem, Source, syntax
from .submission.advice import advise, outline


def advice_on(course: Course, stage: Stage, sources: Mapping[str, Source]) -> list[Problem]:
    own = _files(stage, sources)
    earlier = [file for each in course.foundations(stage) for file in _files(each, sources)]
    if stage.review:  # the design is free, so the reference's parents say nothing about it
        from .diagram.review import review

        return review(sources, stage) + advise(own, earlier, {})
    return advise(own, earlier, _reference_bases(course, stage))


def placed_remarks(
    stage: Stage, sources: Mapping[str, Source], remarks: Iterable[tuple[str, str]]
) -> list[Problem]:
    """`remarks` are what passing checks noticed, each with the name that it is about."""
    own = _files(stage, sources)
    return [Problem(syntax.locate(about, own) or stage.id, text) for text, about in remarks]


def _files(stage: Stage, sources: Mapping[str, Source]) -> list[Source]:
    return [sources[module] for module in stage.modules if module in sources]


@cache
def _reference_bases(course: Course, stage: Stage) -> dict[str, list[str]]:
    return {
        cls.name: cls.bases
        for each in course.with_foundations([stage])
        for name in each.files
        for cls in outline((each.solution / name).read_text(encoding="utf-8"))
    }
