"""Tells the course's own reference, which every clone has, from a student's work."""

from functools import cache
from pathlib import PurePosixPath

from ..course import Course
from ..course.decoding import read_text

# The digests of the first release's reference files, which its clones still hold.
FIRST_RELEASE = """
db50383ae72c a04af5168c38 7363cb3bb9f0 4d58d7bff8b4 d474bae0c998 33ef2b3f75c3 cb6b8541fdf5
ea427942109d 80f96edc5cf7 d483e4e262f7 f035a6921d49 ba9972779e23 d94a59a334df 61233ee99c63
454b2190f015 1cb5191c4190
""".split()


def is_reference(course: Course, path: PurePosixPath, text: str) -> bool:
    """Whether it is one of the reference's files, unchanged and in its stage's folder."""
    digests = _digests(course).get(path.parent.name)
    return digests is not None and _digest(text) in digests


@cache
def _digests(course: Course) -> dict[str, set[str]]:
    return {
        stage.id: {
            *(_digest(read_text(file)) for file in stage.solution.glob("*.py")),
            *FIRST_RELEASE,
        }
        for stage in course.stages
    }


def _digest(text: str) -> str:
    import hashlib  # slow, and seldom needed

    plain = text.replace("\r\n", "\n").strip()
    return hashlib.sha256(plain.encode("utf-8", "replace")).hexdigest()[:12]
