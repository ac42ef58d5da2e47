"""A checkpoint must notice any edit that changes a value, and none that cannot."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import gametheory as gt

# No order of this short run passes through {7}, so only a hash can tell one EDIT from another.
HEAD = """
import collections, dataclasses, decimal, enum, fractions, functools, logging, threading, time, types
import networkx, numpy, pandas, scipy.sparse, sympy
import gametheory as gt
def worth(s, bonus): return len(s) ** 0.5 + float(bonus) * (s == {7})
"""
SCRIPTS = {
    "constant": "f = lambda s: worth(s, EDIT)",
    "operator": "f = eval('lambda s: worth(s, len(s) ' + '+-'[EDIT] + ' 2)')",
    "default": "def f(s, bonus=EDIT): return worth(s, bonus)",
    "keyword default": "def f(s, *, bonus=EDIT): return worth(s, bonus)",
    "closure": "f = (lambda bonus: lambda s: worth(s, bonus))(EDIT)",
    "global": "B = EDIT\nf = lambda s: worth(s, B)",
    "global in a comprehension": "B = EDIT\nf = lambda s: worth(s, sum([B for _ in s]))",
    "partial": "f = functools.partial(worth, bonus=EDIT)",
    "helper": "def g(): return EDIT\nf = lambda s: worth(s, g())",
    "recursion": "def g(k): return g(k - 1) if k else EDIT\nf = lambda s: worth(s, g(2))",
    "list of helpers": "gs = [abs, lambda: EDIT]\nf = lambda s: worth(s, gs[1]())",
    "cached": "@functools.cache\ndef f(s): return worth(s, EDIT)",
    "own cache": "C = {}\nf = lambda s: C.setdefault(s, worth(s, EDIT))",
    "counter": "k = 0\ndef f(s):\n  global k\n  k += 1\n  return worth(s, EDIT)",
    "beside a counter": "D = {'k': 0, 'b': EDIT}\ndef f(s):\n  D['k'] += 1\n  return worth(s, D['b'])",
    "loaded late": "B = None\ndef f(s):\n  global B\n  B = B or [EDIT]\n  return worth(s, B[0])",
    "function's attribute": "def f(s): return worth(s, f.bonus)\nf.bonus = EDIT",
    "object": "class F:\n  k = 0\n  def __call__(x, s):\n    x.k += 1\n    return worth(s, x.b)\n"
    "f = F(); f.b = EDIT",
    "method": "class A:\n  b = property(lambda x: EDIT)\n"
    "class F(A):\n  def m(x, s): return worth(s, x.b)\nf = F().m",
    "slots": "@dataclasses.dataclass(slots=True)\nclass P: b: int\np = P(EDIT)\nf = lambda s: worth(s, p.b)",
    "namespace": "p = types.SimpleNamespace(b=EDIT)\nf = lambda s: worth(s, p.b)",
    "enum": "K = enum.Enum('K', 'a b')\nk = list(K)[EDIT]\nf = lambda s: worth(s, k.value)",
    "module": "m = types.ModuleType('m'); m.b = EDIT; m.unused = time.time()\nf = lambda s: worth(s, m.b)",
    "bound to a dict": "get = {frozenset('abc'): EDIT}.get\nf = lambda s: worth(s, get(frozenset('abc')))",
    "default of a dict": "D = collections.defaultdict(lambda: EDIT)\nf = lambda s: worth(s, D[s])",
    "vectorized": "g = numpy.vectorize(lambda k: EDIT)\nf = lambda s: worth(s, g(0))",
    "unreadable": "class M(dict): items = None\nm = M({1: 2})\nf = lambda s: worth(s, EDIT * m[1])",
    "set": "T = {'x', 'y', 'z', 'ab'[EDIT]}\nf = lambda s: worth(s, 'a' in T)",
    "cycle": "L = [EDIT]; L.append(L)\nf = lambda s: worth(s, L[1][0])",
    "long chain": "L = [EDIT]\nfor _ in range(2000): L = [L]\nf = lambda s: worth(s, len(L))",
    "linked objects": "L = types.SimpleNamespace(b=EDIT)\n"
    "for _ in range(2000): L = types.SimpleNamespace(b=L)\n"
    "f = lambda s: worth(s, bool(L))",
    "long integer": "B = 10**5000 + EDIT\nf = lambda s: worth(s, B % 2)",
    "fraction": "B = fractions.Fraction(EDIT, 3)\nf = lambda s: worth(s, B)",
    "decimal": "B = decimal.Decimal(EDIT)\nf = lambda s: worth(s, B)",
    "expression": "B = sympy.sqrt(2 + EDIT)\nf = lambda s: worth(s, B.is_real)",
    "ufunc": "g = [numpy.sin, numpy.cos][EDIT]\nf = lambda s: worth(s, g(0))",
    "array": "A = numpy.zeros(5000); A[2500] = EDIT\nf = lambda s: worth(s, A[2500])",
    "sparse": "A = scipy.sparse.csr_array([[EDIT, 1]])\nf = lambda s: worth(s, A.data[0])",
    "index": "A = pandas.Series([0, 1], index=[EDIT, 1 - EDIT])\nf = lambda s: worth(s, A[0])",
    "graph": "G = networkx.Graph([(0, 1, {'w': EDIT})])\nf = lambda s: worth(s, G[0][1]['w'])",
    "game": "w = gt.Game([0, 10**20 + EDIT])\nf = lambda s: worth(s, w.n)",
    "lock and log": "L, log = threading.Lock(), logging.getLogger('x')\n"
    "def f(s):\n  with L: log.debug(s)\n  return worth(s, EDIT)",
    "caught error": "B = EDIT\ndef g():\n  if B: raise ValueError\n  return 0\n"
    "def f(s):\n  try: return worth(s, g())\n  except ValueError: return worth(s, 1)",
    "also interrupts": "B = EDIT\ndef f(s):\n  if B > 5: raise KeyboardInterrupt\n  return worth(s, B)",
    "scaled": "v = 2 * gt.FunctionGame(lambda s: worth(s, EDIT), 40) + 1",
    "types": "v = gt.TypedGame(dict.fromkeys(range(20), 2), lambda h: worth({i for i in h if h[i] > 1}, 0) "
    "+ EDIT * (sum(h.values()) == 2 == h[7]))",
    "own kind": "class V(gt.BaseGame):\n"
    "  def _values(x, rows): return gt.FunctionGame(lambda s: worth(s, x.b), 40)._values(rows)\n"
    "v = V(40); v.b = EDIT",
}


def game(script, edit=0):
    names = {"__name__": "__notebook__"}
    exec(HEAD + script.replace("EDIT", str(edit)), names)
    return names["v"] if "v" in names else gt.FunctionGame(names["f"], 40)


def run(v, folder, budget=200, **options):
    return gt.estimate_shapley(v, budget=budget, checkpoint=folder / "run.json", **options)


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_same_code_resumes_and_an_edit_is_refused(name, tmp_path):
    v = game(SCRIPTS[name])
    first = run(v, tmp_path)
    assert run(v, tmp_path) == run(game(SCRIPTS[name]), tmp_path) == first
    edited = game(SCRIPTS[name], 1)
    assert gt.estimate_shapley(edited, budget=200) == first
    with pytest.raises(gt.GameTheoryError, match=r"another game: .* has changed"):
        run(edited, tmp_path)


@pytest.mark.thorough
def test_another_process_has_the_same_hashes(tmp_path):
    script = """if True:
        import pathlib, sys
        from tests.estimators.test_edited_code import SCRIPTS, game, run
        for name, script in SCRIPTS.items():
            folder = pathlib.Path(sys.argv[1], name)
            folder.mkdir(exist_ok=True)
            run(game(script), folder)"""
    for seed in "12":
        options = {"env": os.environ | {"PYTHONHASHSEED": seed}, "cwd": Path(__file__).parents[2]}
        subprocess.run([sys.executable, "-c", script, tmp_path], check=True, **options)


def test_the_refusal_names_the_variable(tmp_path):
    script = "RATE = EDIT\ndef helper(): return RATE\nf = lambda s: worth(s, helper())"
    run(game(script), tmp_path)
    with pytest.raises(gt.GameTheoryError, match=r"helper\.RATE has changed"):
        run(game(script, 1), tmp_path)


def test_comments_docstrings_and_other_code_are_no_edit(tmp_path):
    first = run(game("def f(s):\n  return worth(s, bonus=0)"), tmp_path)
    tidied = (
        "UNUSED = 1\n\n\ndef f(s):\n  'A docstring.'\n  # a comment\n  return worth(s,\n bonus = 0)  # more"
    )
    assert run(game(tidied), tmp_path) == first


def test_a_cache_that_was_full_in_the_first_run_is_no_edit(tmp_path):
    v = game(SCRIPTS["own cache"])
    first = gt.estimate_shapley(v, budget=200)
    assert run(v, tmp_path) == run(game(SCRIPTS["own cache"]), tmp_path) == first


@pytest.mark.thorough
def test_a_counter_that_only_workers_moved_is_no_edit(tmp_path):
    v = game(SCRIPTS["counter"])
    assert run(v, tmp_path, n_jobs=2) == run(v, tmp_path, n_jobs=2)


def test_a_deadline_may_move(tmp_path):
    script = (
        "calls, END = [], EDIT\ndef f(s):\n  calls.append(s)\n  if s and len(calls) > END: raise SystemExit\n"
    )
    script += "  return worth(s, 0)"
    with pytest.raises(SystemExit):
        run(game(script, 100), tmp_path)
    assert run(game(script, 190), tmp_path) == gt.estimate_shapley(game(script, 999), budget=200)


def test_an_edit_to_a_module_that_the_function_imports(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    script = "def f(s):\n  from my_rates import rate\n  return worth(s, rate())"
    (tmp_path / "my_rates.py").write_text("def rate(): return 0")
    run(game(script), tmp_path)
    del sys.modules["my_rates"]
    (tmp_path / "my_rates.py").write_text("def rate(): return 100")
    with pytest.raises(gt.GameTheoryError, match=r"my_rates\.rate has changed"):
        run(game(script), tmp_path)
    del sys.modules["my_rates"]


def test_another_python_is_named_only_if_the_game_has_code(tmp_path, monkeypatch):
    table, function = gt.gallery.glove(), game(SCRIPTS["constant"])
    gt.estimate_shapley(table, budget=50, checkpoint=tmp_path / "table.json")
    run(function, tmp_path)
    stored = json.loads((tmp_path / "run.json").read_text())["run"]["python"]
    monkeypatch.setattr(sys.implementation, "cache_tag", "cpython-399")
    gt.estimate_shapley(table, budget=50, checkpoint=tmp_path / "table.json")
    with pytest.raises(gt.GameTheoryError, match=stored):
        run(function, tmp_path)
