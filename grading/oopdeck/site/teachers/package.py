"""What the teachers' page needs beyond the students' site, for `oopdeck site` to write."""

from ...course import Course
from ...course.catalogue import PACKAGE
from ...course.overlay import files_under
from ..packages import FOR_TEACHERS, library_files, zipped

# jinja2 writes the pages, and openpyxl reads a workbook.
LIBRARIES = {
    "jinja2": ("jinja2",),
    "markupsafe": ("markupsafe",),
    "openpyxl": ("openpyxl",),
    "et-xmlfile": ("et_xmlfile",),
}
FILES = {"reports/templates": "*", "runner": "access.py"} | dict.fromkeys(FOR_TEACHERS, "*")


def teachers_package(course: Course) -> bytes:
    """It is unpacked over the students' package."""
    files = library_files(LIBRARIES)
    for folder, pattern in FILES.items():
        found = files_under(PACKAGE, folder, pattern)
        files |= {f"oopdeck/{path}": file for path, file in found.items()}
    lessons = files_under(course.root, "notebooks", "*.ipynb")  # to quote one is not to copy
    files |= {f"oopdeck/_course/{path}": file for path, file in lessons.items()}
    return zipped({path: file.read_bytes() for path, file in files.items()})
