"""Puts a syntax error in plain words."""

import keyword
import re

# Patterns in a line, once its strings and its comment are taken out.
HABITS = {
    r"\bthrow\b": "`throw` is from another language. Python's word is `raise`, with no `new`.",
    r"\bnew +[A-Za-z]": "Python has no `new`. To make an object, just call its class.",
    r"\w(\+\+|--) *;?$": "Python has no ++ or --. To count, use += or -=.",
    r"`": "Backticks do not make text in Python. Put an f before an ordinary quote, and each value "
    "in braces, with no $.",
    r"&&|\|\|": "Python joins tests with the words `and` and `or`, and not with && and ||.",
    r"===|!==": "Python compares with == and !=, of two characters each.",
    r"!(?![=rs]\b|=)": "Python writes the opposite of a test with the word `not`, and not with !.",
    r"\belse +if\b|\belseif\b|\belsif\b": "In Python, `else if` is one word: `elif`.",
    r"^\s*(//|/\*)|\s// *[A-Za-z]+ [A-Za-z]+": "A comment starts with # in Python.",
    r"\b(extends|implements)\b": "A class names its parent in brackets after its own name.",
    r"\binstanceof\b": "Python asks for an object's class with a function, isinstance(...).",
    r"^\s*\}? *catch\b": "Python's word for `catch` is `except`.",
    r"^\s*(function|func|public|private|protected|static|void)\s+\w": "This first word is from "
    "another language. In Python a method starts with `def`, and a variable with its name.",
    r"^\s*(let|var|const|final|int|String|boolean|double) +\w+ *=": "Python does not declare "
    "variables. Leave out the first word, and just assign.",
    r"^\s*for *\(.*;|^\s*for\b.*\bof\b|^\s*for *\(.*:.*\)": "A Python loop reads "
    "`for item in items:`, and range(...) gives numbers to count through.",
    r"\?.*:": "Python has no `? :`. It writes `one if test else other`.",
    r"(\)|\w) *=> *[a-z(]\w*[.(]": "Python has no arrow functions. A small function starts with "
    "`lambda`.",
    r"=<|=>|<>": "The comparisons are written <=, >= and !=, with the = second.",
    r"^\s*(if|elif|else|for|while|def|class|try)\b.*\{ *$|^\s*\} *$": "Python has no braces around "
    "a block. End the line with a colon, and indent the lines that belong to it.",
    r"^\s*switch\b": "Python has no `switch`. Use `if` and `elif`.",
}
SLIPS = {
    r"^\s*else\b *[^:\s].*:": "`else` takes no test. A further test starts with `elif`.",
    r"^\s*elif *:": "`elif` needs a test. The branch for all other cases starts with `else`.",
    r"^\s*def \w+ *:": "A `def` needs round brackets after the name, with the parameters inside.",
    r"^\s*(?!(if|elif|while|for|with|except|class|def)\b)\w+\(self\b.*: *$": "A method's first "
    "line starts with the word `def`.",
    r"^\s*def (self\.|\w+ \w)": "The name after `def` is one plain word, with no dot or space.",
    r"^\s*(if|elif|while)\b[^(]*[^=!<>:]=[^=]": "To compare, write ==. A single = assigns.",
    r"\b(and|or) *(==|!=|<|>)": "Each side of `and` or `or` has to be a whole comparison.",
    r"^\s*return *=": "`return` is followed by the value itself, with no =.",
    r"\bis not in\b|\bis in\b": "To ask what something holds, Python writes just `in` or `not in`.",
    r"^\s*(elif\b.*|else *): *$": "This has to line up with its `if`, and come straight after "
    "that block, with no line between them at the same indentation.",
}
PLAIN_WORDS = {
    "inconsistent use of tabs": "Tabs and spaces are mixed here. Indent with spaces only; "
    'most editors can "convert indentation to spaces".',
    "expected an indented block": "After a line that ends with a colon, the next line must be "
    "indented further.",
    "unexpected indent": "This line is indented further than the one before it. Give both the "
    "same indentation.",
    "unindent does not match": "This line's indentation lines up with no block above it.",
    "expected ':'": "A colon is missing at the end of this line.",
    "was never closed": "A bracket is opened here and never closed.",
    "unmatched|does not match opening": "This closing bracket has no opening bracket.",
    "unterminated": "A quotation mark is opened here and never closed.",
    "Maybe you meant '=='": "To compare, write ==. A single = assigns.",
    "invalid (non-printable )?character": "This line has a character that Python does not "
    "accept, such as a curly quote from a web page or a suit without quotes. Type it again.",
    "outside (function|loop)": "This line is not inside its block. Check its indentation.",
    "forgot a comma": "Two things stand side by side here with nothing between them. Is a comma "
    "or a sign missing, or a closing bracket on the line before?",
    "Missing parentheses": "print is a function: what it shows goes in round brackets.",
    "default.* follows|follows.* default": "Parameters with a default value come last.",
    "positional argument follows": "Once one argument is given by name, all after it must be too.",
    "cannot assign|illegal expression for augmented": "The left of an = must be a name or an "
    "attribute. Are the two sides in the wrong order, or is == meant?",
    "f-string": "Something is wrong inside this f-string. Each { needs its }, and a quote inside "
    "the braces must be of the other kind than those around the string.",
    "invalid decimal literal": "A name cannot start with a digit. If this is text, it "
    "needs quotes.",
    "expected 'except'": "The `try` above needs an `except`, lined up with it.",
    "null bytes": "This is not a text file. Save your code again as plain text.",
}
OTHERWISE = "Look on this line and the one before for a missing bracket, quote, comma or colon."
_STRINGS = r"""(["'])(?:\\.|(?!\1).)*\1|#.*"""


def in_plain_words(text: str, line: int, reason: str) -> tuple[int, str]:
    """The line at fault, which may be before the one that Python names, and what is wrong."""
    lines = [re.sub(_STRINGS, lambda m: "''" if m[1] else "", each) for each in text.split("\n")]
    code = "".join(lines[line - 1 : line]).rstrip()
    is_layout = "indent" in reason or "null bytes" in reason
    words = None if is_layout else _habit(code)
    if words is None and "indented block" not in reason and not is_layout:
        # A block in braces, say, is noticed only some lines later.
        for number in range(min(line - 1, len(lines)), 0, -1):
            if re.match(r"\s*(if|for|while|def|class|else)\b.*[)\w] *\{\s*$", lines[number - 1]):
                return number, _habit(lines[number - 1].rstrip()) or OTHERWISE
    matching = (said for pattern, said in PLAIN_WORDS.items() if re.search(pattern, reason))
    slips = (said for pattern, said in SLIPS.items() if re.search(pattern, code) and not is_layout)
    words = words or next(slips, None) or next(matching, OTHERWISE)
    if "\t" in text and "indent" in reason and re.search(r"^ +\S", text, re.MULTILINE):
        words += " The file also mixes tabs and spaces: indent with spaces only."
    return line, words


def _habit(code: str) -> str | None:
    first = re.match(r"\s*([A-Z][a-zA-Z]+)( +[\w'(]|:)", code)
    if first and keyword.iskeyword(first[1].lower()):
        return f"Python's own words are in small letters: `{first[1].lower()}`, not `{first[1]}`."
    return next((said for pattern, said in HABITS.items() if re.search(pattern, code)), None)
