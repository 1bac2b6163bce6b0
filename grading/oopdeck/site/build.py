"""`oopdeck site`: gathers the site's files, names each by its content, and writes them."""

import base64
import codecs
import gzip
import hashlib
import json
from pathlib import Path, PurePosixPath
from string import Template

from ..course import Course
from ..errors import OopdeckError
from ..reports.script import script_hash
from ..workspace.safe_files import replace_file
from .bundler import bundle
from .content import describe_course
from .lessons import read_lessons
from .packages import course_package, libraries, licences
from .teachers.package import LIBRARIES, teachers_package

FORMAT = 1
RECORD = "oopdeck-site.json"  # lists the assets, so that the next build removes only its own
PAGE, TEACHERS_PAGE, OFFLINE = "index.html", "teachers.html", "offline.js"
# The page unpacks all the others, so that they are small on a host that compresses nothing. Some
# hosts would unpack a name that ends in .gz themselves.
READ_BY_THE_BROWSER = "app.js", "app.css", "teachers.js", "teachers.css", "icon.svg", "licences.txt"
PACKED = ".bin"


def build_site(course: Course, folder: Path) -> None:
    """An earlier site in `folder` is replaced. Any other file there stays."""
    earlier = _earlier_assets(folder)
    lessons = read_lessons(course)
    contents = bundle(course.root / "web") | {
        "course.json": _json(describe_course(course, lessons)),
        "lessons.json": _json({lesson.name: lesson.parts for lesson in lessons}),
        "course.zip": course_package(course),
        "libraries.zip": libraries(),
        "teachers.zip": teachers_package(course),
    }
    # Few hosts name the encoding of a text file, so it names its own.
    contents["licences.txt"] = codecs.BOM_UTF8 + licences(LIBRARIES) + contents["licences.txt"]
    page, offline = contents.pop(PAGE).decode("utf-8"), contents.pop(OFFLINE)
    teachers_page = contents.pop(TEACHERS_PAGE).decode("utf-8")
    paths = {name: _asset_path(name, content) for name, content in contents.items()}
    students = {name: path for name, path in paths.items() if not name.startswith("teachers")}

    # In this order, a build that is cut short can be run again, and breaks no earlier page.
    _record(folder, {*earlier, *paths.values()})
    for name, content in contents.items():
        if not (folder / paths[name]).exists():
            is_packed = paths[name].endswith(PACKED)
            replace_file(
                folder / paths[name], gzip.compress(content, mtime=0) if is_packed else content
            )
    frame = contents["frame.js"]
    replace_file(folder / TEACHERS_PAGE, _filled(teachers_page, "teachers", paths, frame))
    replace_file(folder / PAGE, _filled(page, "app", students, frame))
    kept_offline = _json([path for name, path in students.items() if name != "licences.txt"])
    replace_file(folder / OFFLINE, b"const ASSETS = %s;\n%s" % (kept_offline, offline))
    for file in (folder / "assets").iterdir():
        if f"assets/{file.name}" in earlier - set(paths.values()):
            file.unlink()
    _record(folder, set(paths.values()))


def _earlier_assets(folder: Path) -> set[str]:
    if folder.exists() and not folder.is_dir():
        raise OopdeckError(f"{folder} is a file. Give the name of a folder, such as public.")
    try:
        return set(json.loads((folder / RECORD).read_bytes())["assets"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        for name in (PAGE, TEACHERS_PAGE, OFFLINE):
            if (folder / name).exists():
                raise OopdeckError(
                    f"{folder} has an {name} that `oopdeck site` did not make, so nothing was "
                    "changed. Give a new folder, or one that holds an earlier build."
                ) from None
        return set()


def _record(folder: Path, assets: set[str]) -> None:
    replace_file(folder / RECORD, _json({"format": FORMAT, "assets": sorted(assets)}))


def _asset_path(name: str, content: bytes) -> str:
    file = PurePosixPath(name)
    suffix = file.suffix if name in READ_BY_THE_BROWSER else PACKED
    return f"assets/{file.stem}-{hashlib.sha256(content).hexdigest()[:12]}{suffix}"


def _filled(page: str, bundle_name: str, paths: dict[str, str], frame_script: bytes) -> bytes:
    frame_hash = base64.b64encode(hashlib.sha256(frame_script).digest()).decode("ascii")
    filled = Template(page).substitute(
        frame_hash=f"sha256-{frame_hash}",
        report_hash=script_hash(),
        icon=paths["icon.svg"],
        styles=paths[f"{bundle_name}.css"],
        script=paths[f"{bundle_name}.js"],
        assets=json.dumps(paths),
    )
    return filled.encode("utf-8")


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode("ascii")
