"""For test files that are not told from their own source: how to get a test as it is shown."""

import ast
from collections.abc import Callable

# By filename. Each is called with the filename, a function's name and one of its lines.
SCRIPTS: dict[str, Callable[[str, str, int], ast.FunctionDef | None]] = {}
