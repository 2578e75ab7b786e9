"""Times the language server on a script of 2,000 lines, beside `maze check`."""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import MAZE, Run, best_of


def script() -> str:
    def town(number: int) -> list[str]:
        passages = [f"  p{place} -- p{place + 1} length {place % 7 + 1}" for place in range(14)]
        ends = ["  start p0; goal p14", "}", f"let total{number} = {number} * 2", f"print total{number}"]
        return [f"maze town{number} {{", *passages, *ends, f"count town{number} via p3"]

    return "".join(f"{line}\n" for number in range(100) for line in town(number))


class Editor:
    def __init__(self, server: "subprocess.Popen[bytes]", uri: str) -> None:
        assert server.stdin and server.stdout
        self.input, self.output, self.document = server.stdin, server.stdout, {"uri": uri, "version": 0}
        self.send("initialize", {"capabilities": {}}, id=0)
        self.send("textDocument/didOpen", {"textDocument": {**self.document, "languageId": "maze", "text": ""}})
        self.wait(lambda message: "params" in message)

    def send(self, method: str, params: dict[str, Any], **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def wait(self, is_wanted: Callable[[Any], bool]) -> Any:
        while True:
            length, _ = int(self.output.readline().split()[1]), self.output.readline()
            if is_wanted(message := json.loads(self.output.read(length))):
                return message

    def diagnose(self, text: str) -> float:
        started = time.perf_counter()
        self.send("textDocument/didChange", {"textDocument": self.document, "contentChanges": [{"text": text}]})
        self.wait(lambda message: "params" in message)
        return time.perf_counter() - started

    def complete(self) -> float:
        started, position = time.perf_counter(), {"line": 1999, "character": len("count tow")}
        self.send("textDocument/completion", {"textDocument": self.document, "position": position}, id=1)
        if len(self.wait(lambda message: message.get("id") == 1)["result"]["items"]) != 100:
            raise RuntimeError("completion did not offer the 100 mazes")
        return time.perf_counter() - started


def timings(folder: Path) -> list[tuple[str, Run, Run]]:
    """Each job, its median time, and the least time of `maze check`."""
    path, rows = folder / "towns.maze", []
    path.write_text(script())
    check = best_of(20, [MAZE, "check", str(path)])
    with subprocess.Popen([MAZE, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        editor = Editor(server, path.as_uri())
        for state, more in [("", ""), (", while a count runs", "count grid(99, 99)\n")]:
            rounds = []
            for _ in range(11):
                diagnosed = editor.diagnose(script() + more)
                time.sleep(0.4)
                rounds.append((diagnosed, editor.complete()))
            for job, times in zip(["diagnostics after an edit", "completion"], zip(*rounds, strict=True), strict=True):
                rows.append((job + state, Run("", 0, sorted(times)[5]), check))
    return rows
