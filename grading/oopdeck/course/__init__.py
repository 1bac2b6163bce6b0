"""What the course is: its stages, their rubrics, and the files that come with them."""

from .catalogue import Course, load_course
from .rubric import Stage, Task

__all__ = ["Course", "Stage", "Task", "load_course"]
