import pytest

from support.specimens import PGN


@pytest.fixture(scope="module", autouse=True)
def scratch_folder(tmp_path_factory):
    """Any text may be tried as a path, so the tests run in a folder of their own."""
    folder = tmp_path_factory.mktemp("stress")
    (folder / "games.pgn").write_text(PGN, encoding="utf-8")
    (folder / "class" / "ada").mkdir(parents=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("MPLBACKEND", "Agg")
        yield
