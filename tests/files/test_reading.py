import json
import os
import tracemalloc
import warnings
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapiq
from hypothesis import given, strategies as st

import gametheory as gt
from tests.strategies import tables_of

SAMPLES = Path(__file__).parents[1] / "samples"
WORTHS = {
    (): 0,
    ("A",): 1,
    ("B",): 2,
    ("A", "B"): 4.5,
    ("C",): -3,
    ("A", "C"): 1200,
    ("B", "C"): 0.25,
    ("A", "B", "C"): 9,
}
STYLES = {
    "bars": "|".join,
    "plus": " + ".join,
    "spaces": " ".join,
    "run together": "".join,
    "commas": lambda s: '"' + ", ".join(s) + '"',
    "braces without quotes": lambda s: "{" + ", ".join(s) + "}",
    "tuple": lambda s: f'"{s}"',
    "frozenset": lambda s: f'"{frozenset(s)}"',
    "numpy": lambda s: f'"{[np.str_(x) for x in s]}"',
    "empty word": lambda s: "|".join(s) or "Empty",
}


def worths(v):
    return {tuple(sorted(key)): x for key, x in v.to_pandas().items()}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("layout", ["header", "bare", "index", "value first", "title", "size column"])
def test_a_column_of_coalitions(style, delimiter, layout, read):
    rows = [["coalition", "value"]] + [
        [STYLES[style](s), str(x).replace(".", "," if delimiter == ";" else ".")] for s, x in WORTHS.items()
    ]
    rows = {
        "header": rows,
        "bare": rows[1:],
        "index": [[str(k) * (k >= 0), *row] for k, row in enumerate(rows, -1)],
        "value first": [row[::-1] for row in rows],
        "title": [["Results", "2026"], [], rows[0], *reversed(rows[1:]), ["", ""], ["# the end"]],
        "size column": [[*row, size] for row, size in zip(rows, ["size", *"01121223"], strict=True)],
    }[layout]
    assert worths(read("\r\n".join(map(delimiter.join, rows)))) == WORTHS


@pytest.mark.parametrize("flags", [("0", "1"), ("FALSE", "TRUE"), ("", "x"), ("0.0", "1.0")])
@pytest.mark.parametrize("header", ["A,B,C,value", "A,B,C,profit"])
def test_a_column_for_each_player(flags, header, read):
    rows = [",".join([*(flags[p in s] for p in "ABC"), str(x)]) for s, x in WORTHS.items()]
    assert worths(read("\n".join([header, *rows]))) == WORTHS


@pytest.mark.parametrize(
    ("text", "players", "table"),
    [
        ("1,5\n2,7\n1 2,20\n", (1, 2), [0, 5, 7, 20]),
        ("S;v\n1;5\n2;7\n1,2;20\n", (1, 2), [0, 5, 7, 20]),
        ("0,1,value\n0,0,3\n1,0,5\n0,1,7\n1,1,20\n", (0, 1), [3, 5, 7, 20]),
        ("1,2,profit\n1,0,5\n0,1,7\n1,1,20\n", (1, 2), [0, 5, 7, 20]),
        ("0,0,0\n1,0,0\n0,1,0\n1,1,1\n", (0, 1), [0, 0, 0, 1]),
        ("v({1}) = 5\nv({2}) = 7\nv({1, 2}) = 20\n", (1, 2), [0, 5, 7, 20]),
        ("New York,5\nO'Neil,7\nNew York|O'Neil,20\n", ("New York", "O'Neil"), [0, 5, 7, 20]),
        ("cost,5\nvalue,7\ncost|value,20\n", ("cost", "value"), [0, 5, 7, 20]),
        ('a,"$1,200.50"\nb,(3)\na|b,12.5%\n', ("a", "b"), [0, 1200.5, -3, 0.125]),
        ("a;1.200,50\nb;−3\na|b;4 1/2\n", ("a", "b"), [0, 1200.5, -3, 4.5]),
        ('{"a": 5, "b": 7, "a,b": 20}', ("a", "b"), [0, 5, 7, 20]),
        ("value\n3\n5\n7\n20\n", (0, 1), [3, 5, 7, 20]),
        (",0\n0,3\n1,5\n2,7\n3,20\n", (0, 1), [3, 5, 7, 20]),
        ("3\n5,5\n7\n20,25\n", (0, 1), [3, 5.5, 7, 20.25]),
        ("cost,speed,y\n1,0,5\n0,1,7\n1,1,20\n", ("cost", "speed"), [0, 5, 7, 20]),
        ('"","coalition","value"\n"1","a",5\n"2","b",7\n"3","a b",20\n', ("a", "b"), [0, 5, 7, 20]),
        ("a b value\n1 0 5\n0 1 7\n1 1 20\n", ("a", "b"), [0, 5, 7, 20]),
        ("| S | value |\n|---|---|\n| a | 5 |\n| b | 7 |\n| a b | 20 |\n", ("a", "b"), [0, 5, 7, 20]),
        ("3 # nobody\n5\n7 # a guess\n20", (0, 1), [3, 5, 7, 20]),
        ('"","x"\n"1",5\n"2",7\n"3",20', (0, 1), [0, 5, 7, 20]),
        (",0,1,2\n0,1,0,5\n1,0,1,7\n2,1,1,20\n", (0, 1), [0, 5, 7, 20]),
        ("3,5,7,20", (0, 1), [3, 5, 7, 20]),
        ("v <- c(5, 7, 20)", (0, 1), [0, 5, 7, 20]),
        ("[3, 5,\n 7, 20]", (0, 1), [3, 5, 7, 20]),
    ],
)
def test_other_spellings(text, players, table, read):
    v = read(text)
    assert (v.players, list(np.asarray(v))) == (players, table)


UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    ("encoding", "label"),
    [*product([*UNICODE, "cp1252"], ["Zoë", "ÄÖÜ", "Ã€ß"]), *product(UNICODE, ["東京", "Иван", "a∪b"])],
)
@pytest.mark.parametrize("text", ["coalition,value\r\n{},30 €\r\n", "{}\t2.5\n", "{};-4"])
def test_encodings(encoding, label, text, read):
    with warnings.catch_warnings(record=True, action="always") as notes:
        assert read(text.format(label).encode(encoding)).players == (label,)
    assert bool(notes) == (encoding == "cp1252")


def test_a_comment_does_not_choose_the_encoding(read):
    assert read("# encoding: cp1252\nŒuf,1\n").players == ("Œuf",)


def test_another_code_page_must_be_named(read):
    content = "東京、,1\n".encode("shift_jis")
    with pytest.raises(gt.GameTheoryError, match="name its encoding"):
        read(content)
    assert read(content, encoding="shift_jis").players == ("東京、",)


def test_a_bare_list_by_size(read):
    names = ["0", "1", "2", "3", "01", "02", "03", "12", "13", "23", "012", "013", "023", "123", "0123"]
    v = read(" ".join(map(str, range(15))), order="size")
    assert [v(map(int, name)) for name in names] == list(range(15))


def test_decimals_are_floats_unless_exact(read):
    assert (read("a,0.1")(["a"]), read("a,0.1", exact=True)(["a"]), read("a,1/3")(["a"])) == (
        0.1,
        Fraction(1, 10),
        Fraction(1, 3),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("coalition,value\n", "no rows"),
        ("coalition,value\na,1\na|b,3\n", r"\{b\}"),
        ("a,1\nb,2\na|b,3\nb|a,4\n", "Row 4.*row 3"),
        ("a,1\nb,oops\na|b,3\n", "Row 2: 'oops'"),
        ("{},n/a\na,1\n", "Row 1: 'n/a'"),
        ("a,1\n{},\n", "Row 2"),
        ("a,1\nb,2\na|b,3\nTotal,6\n", "'Total' a player"),
        ("a,1\nb,2\na|a|b,3\n", "twice"),
        ("coalition,value\na,1\nb,2\na|b,4,5\n", "Row 4 has more cells"),
        ("a\t1,234\nb\t2\na|b\t3\n", "decimals or thousands"),
        ("a;1.234\nb;2\na|b;3\n", "decimals or thousands"),
        ("0,5\n1,5\n2,5\n3,5\n", "mark decimals"),
        ("coalition,2025,2026\na,1,5\nb,2,6\na|b,3,7\n", "column"),
        ("a,b,value\n1,0,1\n0,1,2\n1,2,3\n0,0,0\n", "Row 4: '2'"),
        ("1 2 3 4 5 6 7", "order"),
        ("1 2 3 4 5", "has 5"),
        ("1,2,,4", "missing"),
        ("coalition,value\n,about 0\na,1\n", "Row 2: 'about 0'"),
        ("coalition,value\n00,0\n10,1\n01,2\n11,4\n", "bit strings"),
        ("0,0,0,0\n1,0,0,1\n0,1,0,2\n0,1,0,3\n", "Row 4 repeats"),
        ("n/a\n1\n2\n4\n", "Row 1"),
        ('{"format": "gametheory-game", "version": 2}', "version 2"),
        (b"PK\x03\x04broken", "npz"),
    ],
)
def test_a_refusal_names_its_cause(text, cause, read):
    with pytest.raises(gt.GameTheoryError, match=cause):
        read(text)


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("fault", ["about 0", "n/a", "1 x", "= 3", "a: 2", "?"])
@pytest.mark.parametrize("row", range(4))
@pytest.mark.parametrize(
    "coalitions", [["", "a", "b", "a|b"], ["{}", "1", "2", "1 2"], ["0;0", "1;0", "0;1", "1;1"]]
)
def test_a_faulty_value_never_passes_under_another_reading(delimiter, fault, row, coalitions, read):
    lines = (
        f"{name};{fault if k == row else k + 5}".replace(";", delimiter) for k, name in enumerate(coalitions)
    )
    with pytest.raises(gt.GameTheoryError):
        read("\n".join(lines))


def test_pandas():
    frame = pd.DataFrame([{**{p: p in s for p in "ABC"}, "value": x} for s, x in WORTHS.items()])
    v = gt.read_game(frame)
    assert worths(v) == worths(gt.read_game(v.to_pandas())) == WORTHS


labels = (
    st.integers(-3, 12)
    | st.text(max_size=6)
    | st.sampled_from(["=1+1", "007", "Empty", "a|b", "value", "x", "1", "New York"])
)


@pytest.mark.parametrize("suffix", [".json", ".csv", ".npz"])
@given(
    data=st.data(),
    players=st.lists(labels | st.tuples(labels, st.integers(0, 3)), min_size=1, max_size=3, unique=True),
)
def test_round_trip(suffix, data, players, tmp_path_factory):
    entries = data.draw(st.sampled_from([st.fractions(), st.floats(-1e100, 1e100), st.integers(0, 1)]))
    v, path = (
        gt.Game(data.draw(tables_of(len(players), entries)), players),
        tmp_path_factory.mktemp("games") / f"v{suffix}",
    )
    gt.write_game(v, path)
    back = gt.read_game(path)
    assert (back.players, list(np.asarray(back)), type(back([]))) == (
        v.players,
        list(np.asarray(v)),
        type(v([])),
    )


def test_a_formula_stays_text_in_a_spreadsheet(tmp_path):
    gt.write_game(gt.Game([0, 1], ["=1+1"]), tmp_path / "v.csv")
    assert (tmp_path / "v.csv").read_text() == "coalition,value\n(),0\n\"('=1+1',)\",1\n"


@pytest.mark.parametrize("suffix", [".json", ".npz"])
def test_files_from_shapiq_keep_their_stored_values(suffix, tmp_path):
    class Theirs(shapiq.Game):
        def value_function(self, rows):
            return 5.0 + rows @ [1, 2, 4]

    theirs = Theirs(3, normalize=True, normalization_value=5.0)
    theirs.precompute()
    theirs.save_values(tmp_path / f"v{suffix}")
    assert list(np.asarray(gt.read_game(tmp_path / f"v{suffix}"))) == list(range(5, 13))


def test_shapiq_loads_our_archive(tmp_path):
    gt.write_game(gt.gallery.glove(), tmp_path / "v.npz")
    theirs = shapiq.Game(n_players=3, normalize=False)
    theirs.load_values(tmp_path / "v.npz", precomputed=True)
    assert list(theirs(np.array([[1, 0, 1], [1, 1, 0]], dtype=bool))) == [1, 0]


def test_a_pickle_is_never_loaded(tmp_path):
    np.savez(tmp_path / "v.npz", values=np.array([{}, {}]), coalitions=[[0], [1]])
    with pytest.raises(gt.GameTheoryError, match="allow_pickle"):
        gt.read_game(tmp_path / "v.npz")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "v.json").write_text("[0, 1]")
    with pytest.raises(gt.GameTheoryError, match="symbols"):
        gt.write_game(gt.symbolic_game(2), tmp_path / "v.json")
    assert json.loads((tmp_path / "v.json").read_text()) == [0, 1]


@pytest.mark.parametrize("suffix", ["json", "csv", "npz"])
def test_version_1_tables(suffix):
    v = gt.read_game(SAMPLES / f"table-v1.{suffix}")
    assert (v.players, list(np.asarray(v))) == (("Zoë", ("left", 0)), [0, Fraction(1, 3), -2, 10**30])


def test_version_1_structured_games():
    vote, sparse = (gt.read_game(SAMPLES / f"{kind}-v1.json") for kind in ("voting", "dividends"))
    assert (dict(vote.weights), vote.quota) == ({"a": Fraction(7, 10), "b": 2}, 2)
    assert (sparse.n, sparse.dividends) == (30, {(): 1, (0, 29): Fraction(1, 2)})


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (gt.FunctionGame(lambda _: 1 / 0, 25), "v.csv"),
        (gt.FunctionGame(lambda _: 1 / 0, [letter * 500 for letter in "abcdefghijklmnopqrst"]), "v.csv"),
        (gt.Game([0, 10**100_001]), "v.json"),
    ],
    ids=["players", "labels", "digits"],
)
def test_what_could_not_be_read_back_is_not_written(game, name, tmp_path):
    with pytest.raises(gt.LimitError):
        gt.write_game(game, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs /dev/fd")
def test_a_pipe_takes_little_memory():
    source, sink = os.pipe()
    os.write(sink, b"a,1\nb,2\na|b,4\n")
    os.close(sink)
    tracemalloc.start()
    try:
        assert gt.read_game(f"/dev/fd/{source}")(["a", "b"]) == 4
        assert tracemalloc.get_traced_memory()[1] < 50 << 20
    finally:
        tracemalloc.stop()
        os.close(source)
