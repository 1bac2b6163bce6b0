"""The Python that holds a class on the teachers' page, asked as the page asks it."""

import base64
import json

from oopdeck.classroom.intake.work import Work
from oopdeck.grader import Grader
from oopdeck.site.teachers.office import Office

from ..classroom.downloads import DOCKED, FULL, RIGHT, STAGE, WRONG, grades, submitted, write_tree
from ..support import COURSE

CLASS = {"ada": f"{RIGHT}# forges\n", "bao": f"{RIGHT}# stops\n", "dev": WRONG, "zoe": RIGHT}


def test_a_sandbox_that_fails_or_lies_costs_nobody_else_anything(tmp_path):
    write_tree(tmp_path / "given/download", {f"{n}.zip": submitted(t) for n, t in CLASS.items()})
    office = Office(tmp_path / "given", tmp_path)

    def ask(job, **details):
        reply = json.loads(office.handle(json.dumps({"job": job, **details})))
        return reply.get("reason") or reply["value"]

    def run(grader, encoded):
        work = Work({path: base64.b64decode(data) for path, data in encoded.items()}, ())
        code = b"".join(work.files.values())
        if b"# forges" in code:
            return {"result": {"format": 1, "stages": 5}, "fault": ""}
        if b"# stops" in code:
            return {"result": None, "fault": "It stopped."}
        with work.on_disk() as folder:
            return {"result": grader.grade(folder).to_json(), "fault": ""}

    settings = {"assignment": "", "column": "", "folder": "", "keep_existing": False}
    assert ask("set_up", marks="stages = []", **settings).startswith("marks.toml: stages: must")
    assert ask("set_up", marks=f"stages = [{STAGE.number}]", **settings) == [STAGE.id]
    ask("forget_results")
    with Grader(COURSE, [STAGE]) as grader:
        while not (graded := ask("grade", decisions=None)):
            for digest in ask("list_works", decisions=None):
                files = ask("grading_job", digest=digest)["files"]
                ask("record", digest=digest, **run(grader, files))
    totals = {name: row["total"] for name, row in grades(tmp_path / "graded").items()}
    assert totals == {"ada": "", "bao": "", "dev": str(DOCKED), "zoe": str(FULL)}
    assert (graded["ready"], graded["imported"]) == (2, None)
