"""Every example in the README and the manual runs, and prints what the page says."""

import shutil
from pathlib import Path

import pytest

from tests.manual import failures_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(p for p in ROOT.glob("docs/**/*.md") if "_build" not in p.parts)]


@pytest.fixture(autouse=True)
def _fresh_folder(tmp_path, monkeypatch):
    if (ROOT / "proofs").is_dir():
        shutil.copytree(ROOT / "proofs", tmp_path / "proofs")
    monkeypatch.chdir(tmp_path)


@pytest.mark.thorough
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_examples(page):
    if failures := failures_of(page):
        pytest.fail("\n".join(failures), pytrace=False)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("```pycon\n>>> x = 2\n```\n\n```pycon\n>>> x + 1\n3\n```\n", 0),
        ("```pycon\n>>> 1 + 1\n3\n```\n", 1),
        ("```pycon\n1 + 1\n```\n", 1),
        ("- In a list:\n\n  ```console\n  $ echo one two three\n  one ... three\n  ```\n", 0),
        ("```console\n$ echo one \\\n    two\none two\n$ echo three\nfour\n```\n", 1),
        ("```console\n$ cat > a.txt <<END\n> hello\n> END\n$ cat a.txt\nhello\n```\n", 0),
        ("```console\n$ no-such-command\n```\n", 1),
        ("```sh\nno-such-command\n```\n", 0),
    ],
)
def test_the_runner_finds_wrong_examples(tmp_path, text, wrong):
    (tmp_path / "page.md").write_text(text)
    assert len(failures_of(tmp_path / "page.md")) == wrong
