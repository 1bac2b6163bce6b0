"""The keys of `watch`, on a console that behaves as Microsoft's C library does."""

import os

import pytest

from oopdeck.workspace.watch.keys import ConsoleKeys, LineKeys


@pytest.mark.parametrize("special", ["\xe0H", "\x00;"], ids=["Up", "F1"])
def test_a_second_half_is_dropped_though_the_console_gives_no_notice_of_it(special):
    typed = list(special)
    keys = ConsoleKeys(lambda: typed[:1] not in ([], [special[1]]), lambda: typed.pop(0))
    assert keys.wait(0) is None
    typed.append("q")
    assert keys.wait(0) == "q"


def test_with_no_console_a_stages_number_is_read_whole():
    reading, writing = os.pipe()
    os.write(writing, b"10\r\n")
    os.close(writing)
    assert LineKeys(reading).wait(30) == "10"
    os.close(reading)
