import re

from .messages import FILES, messages_in

IDIOMS = re.compile(
    r"\b(mend\w*|figures?|seats?|on the dot|carr(y|ies) on|works? out|worked out|hands? (out|back)"
    r"|the very|afresh|say aloud|should it count|meets the problem|at no cost)\b",
    re.IGNORECASE,
)


def test_no_message_has_an_idiom_that_readers_have_found_hard():
    messages = [text for file in FILES for _, text in messages_in(file)]
    assert len(messages) > 400
    assert [text for text in messages if IDIOMS.search(text)] == []
