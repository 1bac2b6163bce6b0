import pytest

from .foreign_code import edits_made_in, library_files

ODD_CODE = """
async def one(*, k=1, **rest):
    async for x in k:
        del x[0], x.y
def two(out, k, /, *more):
    while len(out) <= k:
        out @= k; k = -k
        if k: continue
        else: break
    else:
        return
    match out:
        case 1, 2: pass
    return [y async for y in more] if 0 else {**out, (k := 1): lambda z=k: (yield)}
class Three(*[], metaclass=type):
    def __init__(self): __init__(); range(); self.a, *self.b = f"{self!r:>{1}}", b"", ...
"""


@pytest.mark.parametrize("file", library_files(3), ids=lambda file: file.name)
def test_no_rule_or_edit_raises_on_the_standard_library(file):
    edits_made_in(file)


def test_no_rule_or_edit_raises_on_unusual_syntax(tmp_path):
    file = tmp_path / "odd.py"
    file.write_text(ODD_CODE, encoding="utf-8")
    assert edits_made_in(file) > 50
