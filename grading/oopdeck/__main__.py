"""`python -m oopdeck`."""

import os
import sys

# Python puts the current folder first, where a student's random.py would replace the real one.
if sys.path[0] == os.getcwd():  # noqa: PTH109
    sys.path.append(sys.path.pop(0))

from .cli import main

main()
