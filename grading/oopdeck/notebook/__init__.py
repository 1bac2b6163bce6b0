"""What the lessons are written with. See docs/notebooks.md."""

from .calls import show_calls
from .cards import show_cards
from .charts import show_bars, show_grid
from .classes import show_diagram
from .exercises import check_exercise, show_error
from .loading import load
from .playing import NotebookConsole, play
from .stage_result import show_check
from .step_through import show_trace

__all__ = [
    "NotebookConsole",
    "check_exercise",
    "load",
    "play",
    "show_bars",
    "show_calls",
    "show_cards",
    "show_check",
    "show_diagram",
    "show_error",
    "show_grid",
    "show_trace",
]
