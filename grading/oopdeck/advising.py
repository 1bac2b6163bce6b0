"""Gathers the advice on one stage. It runs none of the code, and costs no point."""

from collections.abc import Iterable, Mapping
from functools import cache

from .analysis import syntax
from .analysis.advice import advise
from .course import Course, Stage
from .submission import Problem, Source, read_reference


def advice_on(course: Course, stage: Stage, sources: Mapping[str, Source]) -> list[Problem]:
    own = _files(stage, sources)
    earlier = [file for each in course.foundations(stage) for file in _files(each, sources)]
    bases = None if stage.review else _reference_bases(course, stage)
    advice = [Problem(line.where, text) for line, text in advise(own, earlier, bases)]
    if stage.review:
        from .diagram.review import review

        return review(sources, stage, advice)
    return advice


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
        node.name: [syntax.last_name(base) for base in node.bases]
        for each in course.with_foundations([stage])
        for source in read_reference(course, each).values()
        if "class " in source.text
        for node in syntax.classes(source)
    }
