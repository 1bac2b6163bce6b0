import pytest
from jupyter_client.manager import start_new_kernel


class Cells:
    """Runs cells in one live kernel, and types `replies` when a cell asks."""

    def __init__(self, manager, client):
        self._client = client
        self.interrupt = manager.interrupt_kernel
        self.html = ""
        self.outputs = []  # their kinds, one for each output that JupyterLab would count

    def run(self, source, replies=None, on_text=lambda text: None):
        """The text that is left under the cell."""
        texts, self.html, self.outputs = [], "", []
        waiting = list(replies or [])

        def take(message):
            content = message["content"]
            if message["msg_type"] == "clear_output":
                texts[:], self.html, self.outputs = [], "", []
            elif message["msg_type"] == "update_display_data":
                del texts[-1], self.outputs[-1]
            data = content.get("data", {})
            self.html += data.get("text/html", "")
            traceback = "\n".join(content.get("traceback", []))
            if text := content.get("text") or data.get("text/plain") or traceback:
                texts.append(text if "text" in content else f"{text}\n")
                if self.outputs[-1:] != [content.get("name")]:
                    self.outputs.append(content.get("name", "display"))
                on_text(text)

        def answer(_):  # prompts come on another channel, in no fixed order with the output
            self.outputs.append("reply")
            self._client.input(waiting.pop(0))

        self._client.execute_interactive(
            source, output_hook=take, stdin_hook=answer, allow_stdin=bool(replies), timeout=120
        )
        return "".join(texts).rstrip("\n")

    def go_to(self, folder):
        assert self.run(f"import os; os.chdir({str(folder)!r})") == ""


@pytest.fixture(scope="package")
def kernel():
    manager, client = start_new_kernel()
    cells = Cells(manager, client)
    assert cells.run("from oopdeck.notebook import *") == ""
    yield cells
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def untouched(kernel, workspace):
    kernel.go_to(workspace / "notebooks")
    return kernel


@pytest.fixture
def solved(kernel, solved_workspace):
    kernel.go_to(solved_workspace / "notebooks")
    return kernel
