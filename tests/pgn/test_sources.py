"""Encodings, archives and kinds of file object."""

import bz2
import gzip
import io
import lzma
import tempfile
import zipfile

import pytest

import boardwright as bw
from support.pgn_games import random_board, uci, written

pytestmark = pytest.mark.filterwarnings("error")

TEXT = '[Site "Malmö"]\n[White "Šmid “the cat”"]\n\n1. e4 {Très bien…} 1… e5 ½\N{EN DASH}½\n\n'
GAMES = written(random_board(seed) for seed in range(30)).encode()


def zstd(data):
    """A frame of raw blocks, laid out as RFC 8878 says."""
    blocks = [data[start : start + 1000] for start in range(0, len(data), 1000)]
    headers = [len(block) << 3 for block in blocks]
    headers[-1] |= 1
    pairs = zip(headers, blocks, strict=True)
    return b"\x28\xb5\x2f\xfd\x00\x58" + b"".join(h.to_bytes(3, "little") + b for h, b in pairs)


def parallel_zstd(data):
    frame = zstd(data)
    return b"\x50\x2a\x4d\x18\x04\0\0\0" + len(frame).to_bytes(4, "little") + frame


PACKERS = [gzip.compress, bz2.compress, lzma.compress, zstd, parallel_zstd]


class Trickle:
    """A pipe: it cannot seek, and gives less than is asked for."""

    def __init__(self, data, most):
        file = io.BytesIO(data)
        self.read = lambda size: file.read(min(size, most))


def moves(source, **options):
    return [uci(game) for game in bw.pgn.read(source, **options)]


def check_text(games, count=2):
    found = [(game.tags, game.comments, game.result) for game in games]
    tags = {"Site": "Malmö", "White": "Šmid “the cat”"}
    assert found == [(tags, ("Très bien…", ""), "1/2-1/2")] * count


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_two_files_joined_in_any_encoding(encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding) * 2
    for source in (io.BytesIO(data), Trickle(data, 1), io.BytesIO(gzip.compress(data))):
        check_text(bw.pgn.read(source))


def test_encodings_may_be_mixed():
    data = TEXT.encode("cp1252") + TEXT.encode("utf-8-sig")
    check_text(bw.pgn.read(io.BytesIO(data)))
    check_text(bw.pgn.parse(data.decode(errors="surrogateescape")))
    assert bw.pgn.table(io.BytesIO(data))["Site"].tolist() == ["Malmö"] * 2


def test_paths_and_file_objects(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(TEXT * 2, "utf-16")
    check_text(bw.pgn.read(path))
    check_text(bw.pgn.read(str(path)))
    with path.open(encoding="utf-16") as text, tempfile.TemporaryFile() as nameless:
        check_text(bw.pgn.read(text))
        check_text(bw.pgn.read(nameless), 0)
        assert not text.closed
    with path.open(encoding="utf-8") as text, pytest.raises(bw.PgnError, match="binary mode"):
        moves(text)


@pytest.mark.parametrize("pack", PACKERS)
def test_an_archive_of_several_members(pack):
    expected = moves(io.BytesIO(GAMES))
    data = pack(GAMES[:777]) + pack(GAMES[777:]) + pack(GAMES * 30)
    assert len(expected) == 30
    assert moves(io.BytesIO(data)) == moves(Trickle(data, 5)) == expected * 31
    assert len(bw.pgn.table(Trickle(data, 4096))) == 30 * 31


@pytest.mark.parametrize("on_error", ["raise", "keep", "skip"])
@pytest.mark.parametrize("pack", PACKERS)
def test_a_broken_archive_is_an_error(pack, on_error):
    whole = pack(GAMES)
    for data in (whole[:-1], whole[: len(whole) // 2], whole + whole[:3], whole + b"?" + whole[1:]):
        with pytest.raises(bw.PgnError, match=r"archive is (cut short|damaged)"):
            moves(io.BytesIO(data), on_error=on_error)
        with pytest.raises(bw.PgnError, match=r"archive is (cut short|damaged)"):
            bw.pgn.table(io.BytesIO(data), on_error=on_error)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_a_zip_gives_its_pgn_files_in_order(tmp_path, method):
    members = {
        "b/": b"",
        "b/wide.PGN": TEXT.encode("utf-16"),
        "__MACOSX/b/._wide.PGN": b"\0\5\x16\7",
        "empty.pgn": b"",
        "unfinished.pgn": b"1. e4",
        "a.pgn": b"1. d4 *\n" + GAMES,
    }
    expected = ["e2e4 e7e5", "e2e4", "d2d4", *moves(io.BytesIO(GAMES))]
    path = tmp_path / "games.zip"
    path.write_bytes(data := zipped(members, method))
    assert moves(path) == moves(io.BytesIO(data)) == moves(Trickle(data, 3)) == expected
    for threads in (1, 2):
        table = bw.pgn.table(path, threads=threads)
        assert table["number"].tolist() == list(range(1, 34))
        assert table.plies.tolist() == [len(game.split()) for game in expected]


@pytest.mark.parametrize("read", [moves, bw.pgn.table])
def test_a_zip_names_the_member_at_fault_and_those_passed_over(tmp_path, read):
    path = tmp_path / "games.zip"
    path.write_bytes(zipped({"a.pgn": GAMES, "readme.txt": "1. e4", "b.pgn": "\n1. e5 *"}))
    with (
        pytest.warns(bw.pgn.PgnWarning, match=r"not a \.pgn file: 'readme\.txt'"),
        pytest.raises(bw.PgnError, match=r"games\.zip/b\.pgn, game 31, line 2: 'e5'"),
    ):
        read(path)


def test_the_warnings_of_a_zip_are_few():
    data = zipped({f"{n}.pgn": 'Hello\n[Result "1-0"] 1. e4' for n in range(20)})
    with pytest.warns(bw.pgn.PgnWarning) as caught:
        assert len(moves(io.BytesIO(data))) == 20
    assert [str(warning.message)[:22] for warning in caught] == [
        "0.pgn, line 1: passed ",
        "0.pgn may be cut short",
        "in 20 places in all, p",
        "20 files of the archiv",
    ]


@pytest.mark.parametrize("read", [moves, bw.pgn.table])
def test_a_zip_that_cannot_be_read_says_why(read):
    whole = zipped({"a.pgn": GAMES}, zipfile.ZIP_STORED)
    listing = whole.index(b"PK\1\2")

    def patched(at, byte):
        return whole[:at] + bytes([byte]) + whole[at + 1 :]

    for data, reason in [
        (whole[:-30], "damaged or cut short"),
        (patched(whole.index(b"?"), ord("!")), "damaged or cut short .*CRC"),
        (patched(listing + 8, 1), "encrypted"),
        (patched(listing + 10, 9), "unpack the zip archive first"),
        (zipped({}), r"holds no \.pgn file"),
        (zipped({"a.cbh": ""}), r"holds no \.pgn file, only 'a\.cbh'"),
    ]:
        with pytest.raises(bw.PgnError, match=reason):
            read(io.BytesIO(data), on_error="skip")


def test_an_endless_source_is_read_only_as_far_as_needed():
    class Endless:
        calls = 0

        def read(self, size):
            self.calls += 1
            return GAMES

    source = Endless()
    games = bw.pgn.read(source)
    assert all(next(games).moves for _ in range(100))
    assert source.calls == 4


@pytest.mark.parametrize("zeros", [2, 4, 512])
def test_zeros_before_a_text_do_not_make_it_wide(zeros):
    check_text(bw.pgn.read(io.BytesIO(bytes(zeros) + TEXT.encode())), 1)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_text_without_a_mark_may_be_mostly_foreign(encoding):
    (game,) = bw.pgn.read(io.BytesIO(f"{{{'Ж' * 200}}} 1. e4 *".encode(encoding)))
    assert game.introduction == "Ж" * 200


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_wide_text_without_a_mark_may_start_with_a_foreign_letter(encoding):
    with pytest.warns(bw.pgn.PgnWarning, match="Игры"):
        check_text(bw.pgn.read(io.BytesIO(f"Игры\n{TEXT}".encode(encoding))), 1)


@pytest.mark.parametrize(
    "data", [b"<html>\n<h1>404 Not Found</h1>\n</html>", b"name,elo\nAnn,2000"]
)
def test_a_source_with_text_but_no_game(data):
    for read in (lambda *a, **k: list(bw.pgn.read(*a, **k)), bw.pgn.table):
        with pytest.raises(bw.PgnError, match="line 1: this is not PGN"):
            read(io.BytesIO(data))
        with pytest.warns(bw.pgn.PgnWarning, match="outside any game"):
            assert len(read(io.BytesIO(data), on_error="skip")) == 0
        with pytest.warns(bw.pgn.PgnWarning, match=r"a\.pgn, line 1: passed over"):
            assert len(read(io.BytesIO(zipped({"a.pgn": data, "b.pgn": GAMES})))) == 30
        assert len(read(io.BytesIO(b" \n"))) == 0


def test_an_archive_within_another_is_refused_by_name():
    for name, data in [
        ("gzip", zipped({"a.pgn": gzip.compress(GAMES)})),
        ("zip", gzip.compress(zipped({"a.pgn": GAMES}))),
    ]:
        with pytest.raises(bw.PgnError, match=f"a {name} archive within another"):
            list(bw.pgn.read(io.BytesIO(data), on_error="skip"))
