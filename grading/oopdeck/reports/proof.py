"""The table that `oopdeck verify` prints."""

import textwrap
from dataclasses import dataclass

from rich.table import Table
from rich.text import Text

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
