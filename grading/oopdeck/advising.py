"""Gathers the advice on one stage. It runs none of the code, and costs no point."""

from collections.abc import Iterable, Mapping
from functools import cache

from .course import Course, Stage
from .submission import Problem, Source, syntax
from .submission.advice import advise, outline


def advice_on(
    course: Course, stage: Stage, sources: Mapping[str, Source], remarks: Iterable[tuple[str, str]]
) -> tuple[Problem, ...]:
    """`remarks` are what passing checks noticed, each with the name that it is about."""

    def files(each: Stage) -> list[Source]:
        return [sources[module] for module in each.modules if module in sources]

    earlier = [file for each in course.foundations(stage) for file in files(each)]
    if stage.review:  # the design is free, so the reference's parents say nothing about it
        from .diagram.review import review

        advice = review(sources, stage) + advise(files(stage), earlier, {})
    else:
        advice = advise(files(stage), earlier, _reference_bases(course, stage))
    for text, about in remarks:
        advice.append(Problem(syntax.locate(about, files(stage)) or stage.id, text))
    return tuple(dict.fromkeys(advice))


@cache
def _reference_bases(course: Course, stage: Stage) -> dict[str, list[str]]:
    return {
        cls.name: cls.bases
        for each in course.with_foundations([stage])
        for name in each.files
        for cls in outline((each.solution / name).read_text(encoding="utf-8"))
    }
