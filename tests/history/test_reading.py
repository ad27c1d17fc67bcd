import io
import os
import pickle
import random

import pytest
from history.samples import (
    FOLDER,
    PHH,
    STARS,
    TILT,
    changed,
    essence,
    read_soundly,
    records,
    sorted_out,
)

from stud8 import Stud8Error
from stud8.history import read

pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")

EACH = pytest.mark.parametrize("text", [STARS, TILT, PHH], ids=["PokerStars", "Full Tilt", "PHH"])
FALSE = changed(STARS, "Ann: calls $2", "Ann: calls $3")


@EACH
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
def test_encodings_line_ends_and_a_title_change_nothing(text, encoding, line_end):
    saved = f"Café hands, 2020\n\n{text}".replace("\n", line_end).encode(encoding)
    assert list(map(essence, records(saved))) == list(map(essence, records(text)))


@pytest.mark.parametrize("name", ["€uro", "ÅÄÖ", "µ", "naïve™", "蕤", "漢" * 40])
@pytest.mark.parametrize("start", ["", "漢\n", "★\n", "\x1b\n"])
def test_an_odd_name_does_not_make_utf_8_look_like_windows_1252(name, start):
    assert records((start + STARS.replace("Zoë", name)).encode())[1].won == {name: 400}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "1251") for name in ("Зоя", "Дина", "Наталья Петрова")),
        *((name, "1250") for name in ("Łukasz", "Dvořák", "Győző")),
        *((name, "1252") for name in ("Søren", "Hélène", "Niño", "João")),
    ],
)
def test_a_windows_encoding_is_found_and_said_once(tmp_path, name, encoding):
    for file in "ab":
        (tmp_path / file).write_text(STARS.replace("Zoë", name), f"cp{encoding}")
    (tmp_path / "0.png").write_bytes(b"\x89PNG caf\xe9")
    with pytest.warns(UnicodeWarning, match=f"a is .* Windows-{encoding}.*encoding=") as said:
        assert [record.won for record in read(tmp_path)][1::2] == [{name: 400}] * 2
    assert [warning.filename for warning in said] == [__file__]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_and_a_given_encoding_need_no_word(encoding):
    assert len(records(STARS.encode(encoding))) == 2
    assert len(sorted_out(STARS.encode("cp1252"), encoding="cp1252")[0]) == 2


@EACH
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("count", [1, 4096, 300_000])
def test_nul_padding_changes_nothing(text, encoding, count):
    text, padding = text.replace("Ann", "Jürgen"), "\0" * count
    padded = f"{padding}{text}{padding}{text}{padding}".encode(encoding)
    assert list(map(essence, records(padded))) == list(map(essence, records(text))) * 2


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_linked_folder_is_read_once_and_a_broken_link_is_reported(tmp_path):
    for folder in "mine", "elsewhere":
        (tmp_path / folder).mkdir()
    (tmp_path / "elsewhere/tilt.txt").write_text(TILT)
    targets = {
        "a": "elsewhere",
        "b": "elsewhere",
        "c": "elsewhere/tilt.txt",
        "d": "mine",
        "e": "no",
    }
    for link, target in targets.items():
        (tmp_path / "mine" / link).symlink_to(tmp_path / target)
    errors = []
    assert [r.id for r in read(tmp_path / "mine", on_error=errors.append)] == ["2001", "2002"]
    assert [error.file for error in errors] == [str(tmp_path / "mine/e")]


def test_a_list_of_sources_is_read_on_past_one_that_is_unreadable(tmp_path):
    sources, errors = [tmp_path / "no", io.StringIO(FALSE), tmp_path, FOLDER / "hand.phh"], []
    reader = read(sources, on_error=errors.append)
    assert [record.id for record in reader] == ["1003", "7"]
    assert (reader.verified, reader.failed, reader.skipped, reader.unreadable) == (2, 1, 1, 2)
    assert errors[-1].cause == "there are no hands here"


def test_the_content_tells_the_format(tmp_path):
    (tmp_path / "a.phh").write_text(TILT)
    (tmp_path / "b.txt").write_text(PHH)
    assert [record.id for record in read(str(tmp_path))] == ["2001", "2002", "7"]


def test_a_folder_is_read_in_order_and_counts_what_it_passes_over(tmp_path):
    (tmp_path / "2020").mkdir()
    (tmp_path / "2020/stars.txt").write_text(STARS, "utf-8")
    (tmp_path / "notes.md").write_text("Play tighter.")
    (tmp_path / ".draft").write_text(TILT)
    (tmp_path / "lost.phh").write_text("Play tighter.")
    (tmp_path / "tilt.txt").write_text(TILT)
    errors = []
    reader = read(tmp_path, on_error=errors.append)
    assert [record.id for record in reader] == ["1001", "1003", "2001", "2002"]
    assert (reader.skipped, reader.ignored) == (1, [str(tmp_path / "notes.md")])
    assert [(error.file, error.id) for error in errors] == [(str(tmp_path / "lost.phh"), None)]


def test_a_failed_hand_is_a_warning_by_default(tmp_path):
    (tmp_path / "hands.txt").write_text(FALSE, "utf-8")
    with pytest.warns(UserWarning, match=r"hands.txt:16: hand 1001: Ann puts in \$3, but owes \$2"):
        assert [record.id for record in read(tmp_path / "hands.txt")] == ["1003"]


def test_an_error_has_the_hand_as_far_as_it_was_legal_and_can_be_pickled():
    error = pickle.loads(pickle.dumps(sorted_out(FALSE)[1][0]))
    assert (error.line, error.record.hand.actor, error.record.hand.to_call) == (16, 2, 200)


def test_an_error_spells_out_control_characters():
    (error,) = sorted_out(FALSE.replace("Ann", "A\x1b[2J"))[1]
    assert "A\\x1b[2J puts in" in str(error)


@pytest.mark.parametrize("data", [b"Dear diary", b"\x89PNG\x81\x00\xff"])
def test_a_file_that_is_no_history_is_refused_at_once(data):
    with pytest.raises(Stud8Error, match="no hand history|not text"):
        read(io.BytesIO(data))


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "hands.txt").write_text(STARS.replace("Zoë", "Зоя"), "cp1251")
    assert list(read(tmp_path, encoding="cp1251"))[1].won == {"Зоя": 400}
    for name in ("klingon", "base64", "utf\0"):
        with pytest.raises(Stud8Error, match="unknown encoding"):
            read(tmp_path, encoding=name)
    with pytest.raises(Stud8Error, match="can't be decoded"):
        read(tmp_path / "hands.txt", encoding="utf-16")


def test_a_byte_that_is_damaged_costs_a_hand_only_if_it_is_in_a_name():
    data = STARS.replace("Zoë", "Анна").encode()
    chat = data.replace(b"Ann: checks", b"idle said, \xd0\nAnn: checks")
    with pytest.warns(UnicodeWarning, match="is not Unicode"):
        records(chat)
    assert sorted_out(chat, encoding="utf-8")[0][1].won == {"Анна": 400}
    (record,), (error,) = sorted_out(data.replace(b"Ann Lee", b"Ann \xd0", 1), encoding="utf-8")
    assert (record.won, error.line, error.id) == ({"Анна": 400}, 3, "1001")


def test_a_small_file_may_be_closed_before_its_hands_are_taken():
    with (FOLDER / "fulltilt.txt").open() as file:
        reader = read(file)
    assert len(list(reader)) == 2


def test_wrong_types_are_refused():
    with pytest.raises(TypeError, match="encoding must be a string"):
        read(FOLDER, encoding=8)
    with pytest.raises(TypeError, match="a path or an open file"):
        read(3)
    with pytest.raises(TypeError, match="callable"):
        read(FOLDER, on_error="ignore")


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.[pt]*")))
def test_damage_gives_a_history_error_or_a_hand_that_can_be_saved(name):
    rng, text, verified, failed = random.Random(1), (FOLDER / name).read_text("utf-8"), 0, 0
    pieces = [*text.split(), "\n", "[", "'", "??", "inf", "9" * 40, "٣", "²", "\x00", ""]
    for _ in range(100):
        start = rng.randrange(len(text))
        damaged = text[:start] + rng.choice(pieces) + text[start + rng.choice([0, 1, 2, 8, 60]) :]
        found, errors = read_soundly(damaged)
        assert all(1 <= (error.line or 1) <= damaged.count("\n") + 1 for error in errors)
        verified, failed = verified + len(found), failed + len(errors)
    assert min(verified, failed) > 2


@pytest.mark.parametrize(
    ("data", "sound"),
    [
        (TILT.encode("utf-16-le"), []),
        (TILT.encode("utf-16-be"), []),
        (STARS.encode() + TILT.encode("utf-16"), ["1001", "1003"]),
        (TILT.encode("utf-16") + 2 * STARS.encode(), ["2001", "2002"]),
        (TILT.encode("utf-16") + b"x" + TILT.encode("utf-16"), ["2001", "2002"]),
    ],
    ids=["no mark", "no mark, big-endian", "joined after", "joined before", "a byte out of step"],
)
def test_hands_in_broken_utf_16_are_reported_even_in_a_folder(tmp_path, data, sound):
    (tmp_path / "hands.txt").write_bytes(data)
    errors = []
    assert [record.id for record in read(tmp_path, on_error=errors.append)] == sound
    assert ["in UTF-16" in error.cause for error in errors] == [True]
