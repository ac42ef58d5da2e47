import json

import pytest

from gametheory.cli.main import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*words):
        code, printed = main(list(map(str, words))), capsys.readouterr()
        return code, json.loads(printed.out) if "--json" in words else printed.out + printed.err

    return command
