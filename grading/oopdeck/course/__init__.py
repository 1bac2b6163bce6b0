"""What the course is: its stages, their rubrics, and the files that come with them."""

from .catalogue import Course, course_at, load_course
from .find import find_course
from .rubric import Stage, Task

__all__ = ["Course", "Stage", "Task", "course_at", "find_course", "load_course"]
