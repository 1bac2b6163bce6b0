"""What `oopdeck check` does. It is apart from its options, which are slow to import."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..course import find_course
from ..course.scratch import whole_reference
from ..errors import OopdeckError
from ..grader import Grader
from ..submission.find import code_root
from ..submission.recognise import require_course_files
from ..workspace.locate import as_seen_from_here, require_workspace


def run_check(
    names: Sequence[str],
    every: bool = False,
    code: Path | None = None,
    reference: bool = False,
    as_json: bool = False,
    verbose: bool = False,
    unhurried: bool = False,
) -> int:
    """Return the exit code."""
    course = find_course()
    named = course.select(names)
    if code and reference:
        raise OopdeckError("Give --code or --reference, not both.")
    for stage in named:
        if reference and not stage.has_reference:
            stage.require_shown()
    folder = whole_reference(course) if reference else code_root(code or require_workspace(course))
    if code:
        require_course_files(course, folder)
    label = as_seen_from_here(folder)
    with Grader(course, named if named and not every else None) as grader:
        grader.is_unhurried |= unhurried
        if not as_json:
            from ..reports.hints import print_how_to_skip  # slow, so while the runner starts
            from ..reports.terminal import print_result
        if named or every:
            result = grader.grade(folder, label=label)
        else:
            result = grader.grade_first_unfinished(folder, label)
    if not (code or reference or result.passed):
        from ..workspace.quiz_file import remember_mistakes

        remember_mistakes(require_workspace(course), result)
    if as_json:
        print(json.dumps(result.to_json(), indent=1))
    else:
        tasks = [task.id for task in map(course.task, names) if task]
        print_result(course, result, verbose, tasks)
        print_how_to_skip(course, result)
    return 0 if result.passed else 1
