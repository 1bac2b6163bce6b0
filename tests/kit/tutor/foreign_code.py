"""Runs every rule and every edit over Python that was not written for this course.

python -m tests.kit.tutor.foreign_code 200
"""

import ast
import random
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

from oopdeck.analysis.advice import advise
from oopdeck.analysis.program import Program
from oopdeck.analysis.review import design_remarks
from oopdeck.analysis.tree import tree_of
from oopdeck.submission import Source
from oopdeck.tutor.inputs import Row
from oopdeck.tutor.lint import lint_file
from oopdeck.tutor.recording import Recording
from oopdeck.tutor.repair.counterpart import Counterpart
from oopdeck.tutor.repair.grafts import grafts
from oopdeck.tutor.repair.plain_edits import plain_changes
from oopdeck.tutor.repair.ranking import Candidate, own_changes
from oopdeck.tutor.repair.site import Site
from oopdeck.tutor.repair.synthesis import holes_in
from oopdeck.tutor.repair.telling import told

LONGEST_FILE = 25_000
MOST_FUNCTIONS = 8  # of each file
LONGEST_FUNCTION = 25
FAILURE = SimpleNamespace(got=1, expected=2, timed_out=True)  # so that none of the code is run
EVIDENCE = SimpleNamespace(differences=[(1, 2)], reference={}, is_wrong_value=True, failure=FAILURE)

RAN = SimpleNamespace(has_run=lambda tree, node: True)
INPUTS = SimpleNamespace(
    evidence=RAN, call=None, recording=Recording([], None), rows=[Row((), 2, 1)]
)


def library_files(count):
    folder = Path(sysconfig.get_path("stdlib"))
    files = [*folder.glob("*.py"), *folder.glob("[!t]*/*.py")]
    files = sorted(file for file in files if 2_000 < file.stat().st_size < LONGEST_FILE)
    return random.Random(0).sample(files, min(count, len(files)))


def edits_made_in(file):
    """Each edit is also put into words. The file serves as its own reference."""
    source = Source("s1_x.file", "file.py", str(file), file.read_text("utf-8", "replace"))
    tree, program, count = tree_of(source), Program([source]), 0
    lint_file(source)
    advise([source], [], None)
    list(design_remarks(tree.root, is_main=True))
    functions = tree.find(ast.FunctionDef)
    short = [node for node in functions if node.end_lineno - node.lineno < LONGEST_FUNCTION]
    for function in random.Random(0).sample(short, min(MOST_FUNCTIONS, len(short))):
        site = Site(tree, function, program)
        changes = [*own_changes(site, EVIDENCE), *plain_changes(INPUTS, site)]
        for change in [*changes, *grafts(site, Counterpart(site, tree))]:
            assert told(Candidate(change, site), EVIDENCE).text
            count += 1
        count += len([hole.filled(hole.old) for hole in holes_in(site, INPUTS)])
    return count


if __name__ == "__main__":
    chosen = library_files(int(sys.argv[1]))
    print(f"{sum(map(edits_made_in, chosen))} edits in {len(chosen)} files, and no exception")
