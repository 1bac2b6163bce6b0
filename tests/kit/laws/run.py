"""Tests the laws of a fair mark on generated cases, and shows each exception.

python -m tests.kit.laws.run [--cases 2000] [--seed N] [--programs DIR [--drafts DIR]] [--fast]
"""

import argparse
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

from oopdeck import limits
from oopdeck.engine.local import LocalGrader
from oopdeck.engine.scoring.marking import Marking
from oopdeck.grader import Grader

from ..support import COURSE
from .cases import Round
from .programs import outside_bases, own_bases

LEAST = {"1": 1, "2": 1, "3": 0.99, "4": 0.99, "5": 0.99, "6": 1, "7": 1, "one task": 0.94}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="that of the first round of cases")
    parser.add_argument("--programs", type=Path, help="a folder of other correct programs")
    parser.add_argument("--drafts", type=Path, help="a folder of faults for those")
    parser.add_argument("--only", default="", help="a method of Round")
    parser.add_argument(
        "--fast", action="store_true", help="in this process, with no tutor and 1 s for a check"
    )
    options = parser.parse_args()
    if options.fast:
        limits.CPU_SECONDS, Marking._diagnose = 0.5, lambda *_: None
    host = LocalGrader if options.fast else Grader
    warnings.simplefilter("ignore", SyntaxWarning)
    tried, held = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder, host(COURSE) as grader:
        scratch = Path(folder)
        if options.programs:
            bases = outside_bases(options.programs, options.drafts)
        else:
            bases = own_bases(scratch)
        seed = options.seed
        while sum(tried[law] for law in ("1", "2", "3 by tasks", "6", "7")) < options.cases:
            for law, holds, story in Round(seed, bases, grader, scratch).findings(options.only):
                tried[law] += 1
                held[law] += holds
                if not holds:
                    print(f"{law}, seed {seed}: {story}", flush=True)
            seed += 1
            print(*(f"{law}: {held[law]}/{tried[law]}" for law in sorted(tried)), file=sys.stderr)
    for law in sorted(tried):
        print(f"{law}: {held[law]} of {tried[law]}, {held[law] / tried[law]:.1%}")
    return int(any(held[law] < LEAST.get(law.partition(" by")[0], 0) * tried[law] for law in tried))


if __name__ == "__main__":
    sys.exit(main())
