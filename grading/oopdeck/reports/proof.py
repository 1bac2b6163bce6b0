"""What `oopdeck new` and `oopdeck verify` print."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.table import Table
from rich.text import Text

from ..course import Stage
from ..course.overlay import SETTINGS_FILE
from .plain_text import harmless
from .terminal import make_console

FAULTS_SHOWN = 3  # for each cell


@dataclass(frozen=True)
class Finding:
    summary: str
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Proof:
    stage: str
    findings: dict[str, Finding]  # by column

    @property
    def holds(self) -> bool:
        return not any(finding.faults for finding in self.findings.values())


def print_proofs(proofs: list[Proof]) -> None:
    console = make_console()
    if not proofs:
        console.print("This course has no stage or check of its own to prove.")
        return
    table = Table("stage", *proofs[0].findings, box=None, pad_edge=False)
    for proof in proofs:
        cells = (
            Text(f"✗ {found.summary}", "red")
            if found.faults
            else Text(f"✓ {found.summary}", "green")
            for found in proof.findings.values()
        )
        table.add_row(proof.stage, *cells)
    console.print(table)
    for proof in proofs:
        for column, finding in proof.findings.items():
            if finding.faults:
                console.print(f"\n{proof.stage}, {column}:", style="bold red")
            for fault in finding.faults[:FAULTS_SHOWN]:
                console.print(textwrap.indent(harmless(fault), "  "))
            if len(finding.faults) > FAULTS_SHOWN:
                console.print(f"  and {len(finding.faults) - FAULTS_SHOWN} more")
    sound = all(proof.holds for proof in proofs)
    console.print("\nThe course is sound." if sound else "\nThe course is not sound.", style="bold")


def print_new_stage(
    stage: Stage, folder: Path, files: Sequence[str], untested: Sequence[str]
) -> None:
    lines = [f"Made stage {stage.number}, {stage.title}. Each test is worth one point."]
    width = max(len(task.title) for task in stage.tasks)
    lines += [f"  {task.id:<6}{task.title:<{width}}  {task.points:>3}" for task in stage.tasks]
    lines.append(f"Your solution scores {stage.points}/{stage.points}, and the skeleton 0.")
    if stage.supplied:
        lines.append(f"Of your solution, students get only: {', '.join(stage.supplied)}.")
    else:
        lines.append(
            "Students get the names and docstrings in your solution, and none of its code."
        )
    if untested:
        lines.append(f"No test runs {', '.join(untested)}, so students are not asked for that.")
    lines += ["", f"Written in {folder}, and yours to edit:", *(f"  {path}" for path in files)]
    if SETTINGS_FILE in files:
        lines.append(f"The course has none of the built-in stages. {SETTINGS_FILE} can add them.")
    lines += ["", f'Next, to make the folder to hand out: oopdeck init handout --course "{folder}"']
    print(harmless("\n".join(lines)))
