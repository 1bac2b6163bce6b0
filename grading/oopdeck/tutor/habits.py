"""Words from Java, JavaScript and C++, and what Python has in their place."""

NAMES = {
    "this": "a method reaches its own object through its first parameter, self",
    **dict.fromkeys(["null", "NULL", "nil", "nullptr", "undefined", "none"], "write None"),
    **dict.fromkeys(["true", "TRUE"], "it is True, with one capital"),
    **dict.fromkeys(["false", "FALSE"], "it is False, with one capital"),
    "Math": "max, min and abs are plain functions, and the random module gives random numbers",
    **dict.fromkeys(["String", "toString"], "str(...) turns a value into text"),
    **dict.fromkeys(["Integer", "parseInt", "Number"], "int(...) turns text into a number"),
    **dict.fromkeys(["ArrayList", "Array", "Arrays"], "a list is made with [] or list(...)"),
    "Collections": "a list sorts itself, and the random module shuffles it",
    "Objects": "== compares and hash(...) hashes",
    **dict.fromkeys(["System", "println", "printf", "cout"], "print(...) writes to the screen"),
    **dict.fromkeys(
        ["Error", "IllegalArgumentException", "RuntimeException"],
        "the kinds of error have other names, such as ValueError",
    ),
}
MEMBERS = {
    **dict.fromkeys(["push", "add", "push_back"], "a list grows with append(...)"),
    **dict.fromkeys(["length", "size", "len", "Count"], "len(items) counts the items"),
    **dict.fromkeys(["isEmpty", "is_empty", "empty"], "an empty list or text counts as false"),
    **dict.fromkeys(
        ["contains", "includes", "has", "containsKey", "has_key"], "`in` asks what something holds"
    ),
    **dict.fromkeys(["equals", "equalsIgnoreCase"], "== compares two values"),
    **dict.fromkeys(["indexOf", "find"], "index(...) gives an item's position"),
    **dict.fromkeys(["shift", "removeFirst", "poll"], "pop(...) takes out the item at a position"),
    **dict.fromkeys(["slice", "clone"], "list(...) makes a copy"),
    **dict.fromkeys(["addAll", "concat"], "extend(...) adds many items"),
    **dict.fromkeys(["get", "charAt", "at"], "square brackets give the item at a position"),
    "getOrDefault": "get(...) takes a default",
    "trim": "strip() removes the spaces",
    **dict.fromkeys(["toLowerCase", "lowercase", "toLower"], "lower() gives small letters"),
    **dict.fromkeys(["toUpperCase", "uppercase", "toUpper"], "upper() gives capitals"),
    "toString": "str(...) turns a value into text",
    "hashCode": "hash(...) gives the hash",
}
SPECIAL_METHODS = {
    "__init__": {"constructor", "construct", "initialize", "int", "innit", "inti", "intit", "ini"},
    "__str__": {"tostring", "string", "tostr"},
    "__eq__": {"equals", "equal"},
    "__hash__": {"hashcode"},
    "__post_init__": {"afterinit"},
    "__len__": {"length"},
}
