"""What every student has read, and so what is no evidence of anything."""

import re
from functools import cached_property, lru_cache
from itertools import pairwise

from ...course import Course
from ...course.decoding import to_text
from ...course.skeleton import render_stages
from ...submission.decode import decode
from .traits import IDENTIFIER, PROSE, Trait, bare_layout, code_only, numbers_in, plain_words, scan

# A trait's weight says how unlikely two people are to choose it apart. It is never shown.
ENOUGH = 10.0  # in one file
SHORTEST_QUOTATION = 4  # words; fewer are found in the course by chance
LONG_COMMENT = 12  # words, from which one comment is enough


class CourseText:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._skeletons = render_stages(course)
        self.supplied = frozenset(
            line.strip()
            for path, text in self._skeletons.items()
            if not path.endswith("/play.py") and not path.startswith("given/")
            for line in (*text.split("\n"), *PROSE.sub(code_only, text).split("\n"))
        )
        self.skeleton_scans = [
            scan(self._skeletons[f"{stage.id}/{name}"], self.supplied)
            for stage in course.stages
            for name in stage.files
        ]
        self.reference = {
            f"{stage.id}/{name}": decode((stage.solution / name).read_bytes())[0]
            for stage in course.stages
            for name in stage.files
        }
        self.reference_scans = {p: scan(text, self.supplied) for p, text in self.reference.items()}
        scans = self.reference_scans.values()
        self.reference_lines = frozenset(line for s in scans for line in s.own_lines.values())
        self.reference_traits = frozenset(trait for s in scans for trait in s.traits)
        # The shorter lines, such as those of a table, can be written in only one way.
        self.long_lines = {x for x in self.reference_lines if len(IDENTIFIER.findall(x)) > 3}
        self.usual_layouts = frozenset(map(bare_layout, self.reference_lines))
        numbers = map(int, numbers_in(" ".join(self.reference.values())))
        self.weight = lru_cache(maxsize=4096)(self._weight)
        self.usual_numbers = frozenset(str(n + step) for n in numbers for step in (-1, 0, 1))

    @cached_property
    def _prose(self) -> str:
        files = self._course.files("stages", "README.md") | self._course.files("tests/graded")
        files |= self._course.files("notebooks", "*.ipynb")
        texts = [to_text(file.read_bytes()) for file in files.values()]
        texts += [hint for s in self._course.stages for task in s.tasks for hint in task.hints]
        everything = " ".join([*self._skeletons.values(), *texts]).replace("\\n", " ")
        return f" {plain_words(everything)} "

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(self._prose.split())

    @cached_property
    def _word_pairs(self) -> frozenset[int]:
        return frozenset(map(hash, pairwise(self._prose.split())))

    def _is_quotation(self, text: str) -> bool:
        """The pairs rule out nearly every text, far more quickly than the search does."""
        pairs = map(hash, pairwise(text.split()))
        return self._word_pairs.issuperset(pairs) and f" {text} " in self._prose

    def _weight(self, trait: Trait) -> float:
        """More for many words, and for words that the course never uses. A quotation has none."""
        if trait.kind == "file":  # never enough by itself: two short answers can well be the same
            return min(6, 0.3 * int(trait.text.split()[0]))
        if trait.kind in ("mistake", "odd mistake"):
            return ENOUGH if trait.kind == "odd mistake" else 4
        words = plain_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", trait.text)).split()
        new = [word for word in words if self._is_new(word)]
        if trait.kind == "name":
            return 3.0 * (any(len(word) > 3 for word in new) and not trait.text.endswith("__"))
        if not new and len(words) >= SHORTEST_QUOTATION and self._is_quotation(trait.text):
            return 0
        if trait.kind == "docstring" and len(new) < 2:  # it may be an older skeleton's
            return 0
        if trait.kind == "message":
            weight = min(5, 0.5 * (len(words) - 2) + len(new))
            # Two who put one rule of the course into words may well agree.
            return weight if trait in self.reference_traits else 0.6 * weight
        if len(words) >= LONG_COMMENT:
            return ENOUGH
        return min(8, 0.8 * (len(words) - 1) + 2 * len(new))

    def _is_new(self, word: str) -> bool:
        if word.isdecimal():
            return len(word) > 4  # a student's number, and not a value or a year
        stem = re.sub(r"(s|e?d|ing)$", "", word)
        forms = {word, *(stem + ending for ending in ("", "e", "s", "d", "ed", "ing"))}
        return forms.isdisjoint(self._vocabulary)
