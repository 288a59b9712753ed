import pytest

from halfboard.runtime.errors import OperatorError
from halfboard_board.geometry import Geometry
from halfboard_board.geometry_file import load_geometry, save_geometry


def test_a_saved_geometry_reads_back(tmp_path):
    save_geometry(Geometry(piece_mm=22), tmp_path / "board.toml")
    assert load_geometry(tmp_path / "board.toml") == Geometry(piece_mm=22)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows(tmp_path, encoding):
    (tmp_path / "board.toml").write_bytes("# ø of a base\r\npiece_mm = 20\r\n".encode(encoding))
    assert load_geometry(tmp_path / "board.toml") == Geometry(piece_mm=20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251", "koi8-r", "shift_jis", "gbk"])
def test_the_encoding_of_a_comment_does_not_matter(tmp_path, encoding):
    (tmp_path / "board.toml").write_bytes("# диаметр\npiece_mm = 20\n".encode(encoding))
    assert load_geometry(tmp_path / "board.toml") == Geometry(piece_mm=20)


def test_a_utf8_file_to_which_another_editor_added_a_comment(tmp_path):
    content = "piece_mm\xa0= 20\n".encode("utf-8-sig") + "# ø\n".encode("cp1252")
    (tmp_path / "board.toml").write_bytes(content)
    assert load_geometry(tmp_path / "board.toml") == Geometry(piece_mm=20)


def test_a_pasted_file_with_no_break_spaces_and_old_mac_line_ends(tmp_path):
    (tmp_path / "board.toml").write_bytes("format = 1\rpiece_mm\xa0= 20\r".encode())
    assert load_geometry(tmp_path / "board.toml") == Geometry(piece_mm=20)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("piece_mm = 19,5", "line 1"),
        ("peice_mm = 19", "peice_mm"),
        ("piece_mm = nan", "piece_mm"),
        ("piece_mm = 38", "less than square_mm"),
        ("format = 2", "format"),
        ("travel = [300, 300]", "outside travel"),
        ("a1 = [80, 112.27]", "a1 and slot 1 would touch"),
        ("slots = []", "16 pieces"),
        ('[controller]\nmagnet_on = "M8\\n$X"', "magnet_on"),
        ('[controller]\nmagnet_on = "M8\\n"', "magnet_on"),
        ("#" * 70_000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "board.toml").write_text(text)
    with pytest.raises(OperatorError, match=cause):
        load_geometry(tmp_path / "board.toml")
