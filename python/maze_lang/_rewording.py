"""The errors of a question, in the words of the call that asked it. The caller never saw its script."""

import re
from collections.abc import Mapping

from ._errors import MazeError
from ._graph import Graph

_CODE = re.compile(r"`([^`]+)`")
_VARIABLE = re.compile(r"\(v\d+\)")

_IN_PYTHON = {
    "from": "start=",
    "to": "goal=",
    "cycles from": "start=",
    "via A, B": "via=[a, b]",
    "steps <= 10": "steps=(None, 10)",
    "list 20": "list(20)",
    "sample 20": "sample(20)",
    "timeout": "timeout",
    **{verb: f"{verb}()" for verb in ["count", "solve", "sample"]},
    **{kind: f'kind="{kind}"' for kind in ["routes", "trails", "walks", "cycles"]},
    **{extreme: f'only="{extreme}"' for extreme in ["shortest", "longest"]},
    **{word: f"{word}=" for word in ["via", "over", "avoiding", "joining", "steps", "length", "turns", "modulo"]},
}


def reworded(error: MazeError, graph: Graph, given: Mapping[str, object]) -> MazeError:
    """`given` has what the caller wrote for each variable. Advice that only a script could take is left out."""

    def in_python(code: str) -> str | None:
        if code in given:
            return repr(given[code])
        word, _, operand = code.partition(" ")
        if word in ("via", "over") and operand in given:
            return f"{word}=[{given[operand]!r}]"
        return _IN_PYTHON.get(code)

    def translated(text: str) -> str:
        text = _CODE.sub(lambda code: f"`{in_python(code[1]) or code[1]}`", graph.renamed(text))
        return _VARIABLE.sub(lambda name: repr(given.get(name[0], name[0])), text)

    if error.code == "maze::no_end" and graph.places:
        return MazeError(error.code, error.message, "give `start=` and `goal=`; `ANY` is any place")
    pieces = re.split(r"; |\n", error.help or "")
    kept = [translated(piece) for piece in pieces if all(map(in_python, _CODE.findall(piece)))]
    help = "; ".join(kept).removeprefix("or ")
    return type(error)(error.code, translated(error.message), help or None)
