"""What is said of code that had to be stopped, when nothing more is known."""

from .finding import Finding

ENDLESS_LOOP = Finding(
    "This loop never ends. What should change on each pass to bring it to an end, and does it?",
    name="endless-loop",
)
BARE_EXCEPT = (
    "An `except` that catches everything can hide the very error that would have stopped it."
)
GROWING_LIST = Finding(
    "Something here grows for ever, most likely a list that is added to inside an endless loop, "
    "or while it is being looped over. What should make it stop?",
    name="memory-used-up",
)
