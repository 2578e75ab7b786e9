"""Values, errors, interruption, notebooks and the command."""

import _thread
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import maze_lang
from maze_lang import MazeError, Session, evaluate


@pytest.mark.parametrize(
    "value",
    [0, -1, 2**63, -(7**20_000), Fraction(-1, 3**90), True, '"{x}\n', [], [1, [(2, "b")]], {"a": (1, 2), "b": [False]}],
    ids=lambda value: type(value).__name__,
)
def test_a_value_crosses_both_ways(value):
    session = Session()
    session["v"] = value
    assert session["v"] == value and type(session["v"]) is type(value)


def test_what_cannot_cross_is_refused():
    session, ring = Session(), []
    ring.append(ring)
    for value, error in [
        (0.5, TypeError),
        (None, TypeError),
        (ring, ValueError),
        ((1,), MazeError),
        ({"a b": 1}, MazeError),
    ]:
        with pytest.raises(error):
            session["v"] = value
    for name in ["v", "count", "1 + 1"]:
        with pytest.raises(KeyError):
            session[name]


def test_an_error_has_its_code_its_position_and_its_help():
    with pytest.raises(MazeError) as caught:
        evaluate("let total = 1\nprint totl")
    assert (caught.value.code, caught.value.position, caught.value.help) == (
        "maze::unknown_name",
        (2, 7),
        "did you mean `total`?",
    )
    with pytest.raises(maze_lang.TimeLimitError):
        Session(timeout=0.05).run("while true {}")
    with pytest.raises(maze_lang.MemoryLimitError):
        Session(max_memory=10**6).run("king(3000, 3000)")
    with pytest.raises(maze_lang.LimitError):
        evaluate("9 ^ 9 ^ 9 ^ 9")


def test_a_doubtful_file_gives_a_warning(tmp_path):
    (tmp_path / "a.csv").write_text("from,to,km\na,b,0.12345678912345\n")
    with pytest.warns(maze_lang.MazeWarning, match="round"):
        assert maze_lang.load(tmp_path / "a.csv", length="km").places == ["a", "b"]


def test_an_option_is_suggested_as_it_would_be_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("from,to,toll\na,b,3\n")
    with pytest.warns(maze_lang.MazeWarning, match='write `length="toll"`'):
        maze_lang.load("a.csv")
    with pytest.warns(maze_lang.MazeWarning, match='length: "toll"'):
        evaluate('load("a.csv")')


def test_ctrl_c_stops_the_work_and_leaves_the_session_whole():
    session = Session(timeout=100)
    session["n"] = 1
    # A job that a shell starts in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer could not run if the work held the interpreter's lock.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        session.run("let k = 2\nwhile true { let n = n + 1 }")
    assert session.run("n; k") == [1, 2]


def test_a_saved_image_is_loaded_and_solved(tmp_path):
    maze = evaluate("carve(grid(5, 7))")
    maze.save(tmp_path / "scan.png")
    walk = maze_lang.load(tmp_path / "scan.png").solve(goal=(5, 1), avoiding=[])
    assert walk.places[-1] == "(5, 1)" and walk._repr_svg_().startswith("<svg") and "*" in str(walk)
    assert "&lt;b&gt;" in evaluate('table t { couple "<b>", c }; t')._repr_html_()


def test_saving_spares_what_was_read_and_what_was_written_by_hand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {Path("roads.csv"): "from,to,note\na,b,steep\n", Path("work.maze"): "# mine\n"}
    for path, text in files.items():
        path.write_text(text)
        with pytest.raises(MazeError, match="overwrite=True"):
            maze_lang.load("roads.csv").save(path)
        with pytest.raises(MazeError, match="is not replaced"):
            evaluate(f'save load("roads.csv") as "{path}"')
        assert path.read_text() == text
    session = Session()
    roads = session.evaluate('load("roads.csv")')
    Path("below").mkdir()
    monkeypatch.chdir("below")
    with pytest.raises(MazeError, match="read as input"):
        roads.save("../roads.csv")
    monkeypatch.chdir(tmp_path)
    maze_lang.load("roads.csv").save("roads.csv", overwrite=True)
    Session(overwrite=True).run('save grid(2, 2) as "work.maze"')
    assert all(path.read_text() != text for path, text in files.items())


def test_the_notebook_shows_pictures_and_tables():
    notebook = nbformat.read(Path(__file__).parent.parent / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120).execute()
    shown = [set(output["data"]) - {"text/plain"} for cell in notebook.cells for output in cell.get("outputs", [])]
    assert shown == [set(), {"image/svg+xml"}, {"text/html"}, set(), {"image/svg+xml"}]


def test_the_command_is_installed():
    program = Path(sys.executable).with_name("maze")
    assert subprocess.check_output([program, "menage", "10"], text=True) == "439792\n"
    assert subprocess.run([program, "-e", "1 +"], capture_output=True, check=False).returncode == 1


def test_the_examples_in_the_manual_run():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    blocks = [block.split("```")[0] for block in page.split("```python")[1:]]
    assert blocks
    subprocess.run([sys.executable, "-c", "".join(blocks)], check=True)


def test_the_seats_of_a_plan_make_a_data_frame():
    import pandas as pd

    plan = maze_lang.evaluate("party p { tables 2 seats 2; guests A, B, C; sittings 2; seat A at 2 }; solve p")
    seats = pd.DataFrame(plan.seats)
    assert list(seats.columns) == ["sitting", "table", "chair", "guest"]
    assert seats[seats.guest == "A"][["sitting", "table"]].values.tolist() == [[1, "2"], [2, "2"]]
    assert plan and plan.best
    assert not maze_lang.evaluate("party p { tables 1 seats 1; guests A, B }; solve p")
