"""Shortens a trace: a call that holds no news is shown by what it did, without its lines."""

from collections import Counter
from dataclasses import replace

from .moments import CHECK, Moment


def folded(moments: list[Moment], stage: str | None) -> list[Moment]:
    """Fold the calls that stay outside `stage`, and those that only repeat an earlier one.

    A call that raises is never folded. Nor is a repeat under the last line that makes calls, nor
    the second or the last of those that change an object: a fault in what is kept shows there.
    """
    last_call = max((n for n, moment in enumerate(moments) if moment.depth), default=0)
    last_line = max((n for n in range(last_call) if moments[n].file == CHECK), default=0)
    calls = [n for n, moment in enumerate(moments, start=1) if moment.kind == "call"]
    routes = {
        n: tuple((m.file, m.line) for m in [moments[n - 1], *_inside(moments, n)]) for n in calls
    }
    last_places = {route: n for n, route in routes.items()}
    times_seen: Counter[object] = Counter()
    kept = []
    place = 0
    while place < len(moments):
        moment = moments[place]
        kept.append(moment)
        place += 1
        if moment.kind != "call":
            continue
        inside = _inside(moments, place)
        route = routes[place]
        is_earlier = stage is not None and not any(f.startswith(f"{stage}/") for f, _ in route)
        times_seen[route] += 1
        is_repeat = times_seen[route] > 1 and place <= last_line
        if (times_seen[route] == 2 or last_places[route] == place) and _changes(moment, inside):
            is_repeat = False
        is_whole = inside and inside[-1].has_returned and all(m.kind != "raise" for m in inside)
        if (is_earlier or is_repeat) and is_whole:
            kept.append(replace(inside[-1], kind="fold", is_resumed=True, condition=None, notes=[]))
            place += len(inside)
    return kept


def without_the_check(moments: list[Moment]) -> list[Moment]:
    return [
        replace(moment, scopes=[scope for scope in moment.scopes if scope.title != CHECK])
        for moment in moments
        if moment.file != CHECK
    ]


def _changes(call: Moment, inside: list[Moment]) -> bool:
    """Whether the call changes an object that was there before it, other than by setting it up."""
    if not inside or "__init__" in call.scopes[-1].title:
        return False
    after = inside[-1].boxes
    return any(after.get(key, box) != box for key, box in call.boxes.items())


def _inside(moments: list[Moment], start: int) -> list[Moment]:
    """The moments of the call that began just before `start`."""
    depth, end = moments[start - 1].depth, start
    while end < len(moments) and moments[end].depth >= depth:
        if moments[end].depth == depth and moments[end].kind == "call":
            break
        end += 1
    return moments[start:end]
