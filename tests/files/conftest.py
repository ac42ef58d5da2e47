import pytest

import gametheory as gt


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file's content."""

    def reader(content, **options):
        (tmp_path / "game.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return gt.read_game(tmp_path / "game.txt", **options)

    return reader
