"""A Windows Python under Wine, with oopdeck installed from its wheel as a student would."""

import os
import re
import shutil
import subprocess
import sys
import termios
import time
import tty
from contextlib import suppress

import pexpect
import psutil
import pyte

from ..kit.support import ROOT

# pip judges platform markers by the system that it runs on, so it has to be told of the first two.
# A newer typer needs a library that Wine 8 cannot load.
EXTRAS = "psutil", "colorama", "typer<0.20"
PATIENCE = 180


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.scripts = self.drive / "venv" / "Scripts"
        self.environment = {name: os.environ[name] for name in ("PATH", "HOME")} | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "winedbg.exe=d;mscoree=d;mshtml=d",  # each would open a window
            "LANG": "C.UTF-8",
        }

    def set_up(self, version):
        """Only oopdeck itself is installed again on a later run."""
        python, wheels = self.drive / "Python", self.folder / "wheels"
        self._switch_on()
        if not self.scripts.exists():
            self.run("reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
            create = "micromamba create --yes --quiet --channel conda-forge --platform win-64"
            _host(*create.split(), "--prefix", python, f"python={version}")
            shutil.rmtree(python / "lib", ignore_errors=True)  # Windows would take it for Lib
            (python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # it needs more than Wine 8 has
            self.run(python / "python.exe", "-m", "venv", r"C:\venv", check=True)
        shutil.rmtree(wheels, ignore_errors=True)
        _host(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", wheels)
        [wheel] = wheels.glob("oopdeck-*.whl")
        pip = self.scripts / "python.exe", "-m", "pip", "install", "--no-index", "--find-links", "."
        if not (self.scripts / "oopdeck.exe").exists():
            fetch = "-m pip download --quiet --only-binary=:all: --platform win_amd64"
            _host(
                sys.executable,
                *fetch.split(),
                f"--python-version={version}",
                "-d",
                wheels,
                wheel,
                *EXTRAS,
            )
            self.run(*pip, wheel.name, cwd=wheels, check=True)
        self.run(*pip, "--force-reinstall", "--no-deps", wheel.name, cwd=wheels, check=True)

    def run(self, *command, cwd=None, typed="", check=False, timeout=PATIENCE * 5):
        """Through pipes, which Windows gives its old code page."""
        done = subprocess.run(
            ["wine", *map(str, command)],
            cwd=cwd,
            env=self.environment,
            input=typed,
            capture_output=True,
            encoding="cp1252",
            errors="replace",
            timeout=timeout,
        )
        assert not (check and done.returncode), f"{command}\n{done.stdout}{done.stderr}"
        return done

    def oopdeck(self, *arguments, **options):
        return self.run(self.scripts / "oopdeck.exe", *arguments, **options)

    def console(self, cwd):
        """A Command Prompt. Wine passes on no key until some program has read a line."""
        return Console(cwd, self.environment | {"WINEPATH": r"C:\venv\Scripts"})

    def pythons(self):
        """Those that are running on this machine, as Linux sees them."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_python = process.name().lower() in ("python.exe", "oopdeck.exe")
                if (
                    is_python
                    and process.environ().get("WINEPREFIX") == self.environment["WINEPREFIX"]
                ):
                    found.append(process)
        return found

    def _switch_on(self):
        """Or Wine's services would start with each command, and hold its pipes open."""
        self.drive.parent.mkdir(parents=True, exist_ok=True)
        for command in ["wineserver", "--persistent"], ["wine", "wineboot"]:
            quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
            subprocess.run(command, env=self.environment, **quiet)

    def switch_off(self):
        subprocess.run(["wineserver", "--kill"], env=self.environment)


class Console:
    """A Windows console, which Wine draws on a pseudo-terminal."""

    def __init__(self, cwd, environment):
        self._screen = pyte.Screen(100, 40)
        self._stream = pyte.Stream(self._screen)
        self.child = pexpect.spawn(
            "wine",
            ["cmd"],
            cwd=cwd,
            env=environment | {"TERM": "xterm"},
            encoding="utf-8",
            codec_errors="replace",
            dimensions=(40, 100),
        )

    def __enter__(self):
        self.is_back_at_the_prompt()
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display).rstrip()

    def type(self, keys):
        self.child.send(keys)

    def command(self, line):
        """Wine shows its prompt before it takes over the terminal, which would spoil an Enter."""
        self.until(lambda: not termios.tcgetattr(self.child.child_fd)[tty.LFLAG] & termios.ICANON)
        self.type(line)
        self.until(lambda: self.text.endswith(line))
        self.type("\r")

    def read(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(pexpect.TIMEOUT, pexpect.EOF):
                self._stream.feed(self.child.read_nonblocking(65536, 0.02))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"The screen stayed at:\n{self.text}"
            self.read(0.05)

    def shows(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def is_back_at_the_prompt(self):
        self.until(lambda: re.search(r"C:\\.*>$", self.text))
        assert "Traceback" not in self.text, self.text


def _host(*command):
    subprocess.run(list(map(str, command)), cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
