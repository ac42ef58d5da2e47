import subprocess
import sys
import venv
from pathlib import Path

import pytest

import gametheory as gt

ROOT = Path(__file__).parents[1]


def test_each_listed_name_loads():
    assert all(getattr(gt, name).__name__.rpartition(".")[2] == name for name in [*gt.__all__, "ml", "plots"])
    assert "shapley" in dir(gt)
    assert not hasattr(gt, "shapely")


def test_a_value_needs_only_numpy():
    script = "import sys, gametheory as gt; gt.shapley(gt.gallery.glove()); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"sympy", "scipy", "networkx", "joblib", "matplotlib", "pandas"} & set(loaded)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_readme_runs_outside_the_checkout(tmp_path, source):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = next(x for x in (tmp_path / "env/bin", tmp_path / "env/Scripts") if x.exists())

    def run(program, *words):
        done = subprocess.run([scripts / program, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    if source == "wheel":
        run("python", "-m", "pip", "wheel", "--no-deps", ROOT)
        address = next(tmp_path.glob("*.whl")).as_uri()
    else:
        address = ROOT.as_uri().replace(
            "file://", "git+file://localhost"
        )  # the last commit; pip wants a host
    run("python", "-m", "pip", "install", f"gametheory-coop @ {address}")
    assert list((tmp_path / "env").rglob("gametheory/py.typed"))
    assert run("gametheory", "--version").split() == ["gametheory", gt.__version__]
    run("python", ROOT / "tests/manual.py", ROOT / "README.md")

    run("python", "-m", "pip", "install", f"gametheory-coop[plot] @ {address}")
    run("gametheory", "explore", "glove", "--plot", "glove.png")
    assert (tmp_path / "glove.png").read_bytes().startswith(b"\x89PNG")
