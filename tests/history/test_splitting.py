import io
import json
import tracemalloc

import pytest
from history.samples import FOLDER, PHH, SITES, STARS, TILT, changed, records, results, sorted_out
from support import DATA

from stud8.history import HistoryError, decoding, read

QUIRKS = DATA / "history-quirks"
EXPECTED = json.loads((QUIRKS / "expected.json").read_text("utf-8"))
FORMATS = SITES | {"phh": (FOLDER / "format-2.phhs").read_text("utf-8")}
OTHER_SITES = {
    "GGPoker": "Poker Hand #HD123456: Hold'em No Limit ($1/$2) - 2023/01/01 00:00:00\n",
    "partypoker": "***** Hand History for Game 123456 *****\n$1/$2 USD 7 Stud Hi-Lo\n",
    "888poker": "#Game No : 123456\n***** 888poker Hand History for Game 123456 *****\n",
    "iPoker": '<?xml version="1.0"?><session sessioncode="1"><general/>\n',
    "before 2019": "Game started at: 2016/1/1 0:0:0\nGame ID: 1 1/2 Made Up (Seven Cards Stud)\n",
    "another language": "PokerStars Spiel #1234567: 7 Card Stud Hi/Lo Limit ($1/$2)\n",
    "another site": "MadeUp Hand #123456: Limit Stud ($1/$2)\nSeat 1: Ann (50 in chips)\n",
    "a site that": "Deal 5\nSeat 1 - Ann ($50)\nSeat 2 - Bo ($50)\nAnn folds\n",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_quirk_of_real_files_reads_as_expected(cli, name):
    result = cli("replay", "--json", QUIRKS / name)
    hands = list(map(json.loads, result.stdout.splitlines()))
    keys = {key for hand in EXPECTED[name]["verified"] for key in hand}
    verified = [{key: hand[key] for key in keys} for hand in hands if hand["verified"]]
    found = {"exit": result.exit_code, "failed": len(hands) - len(verified), "verified": verified}
    assert found == EXPECTED[name]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_a_file_cut_at_any_byte_gives_its_whole_hands_and_at_most_one_error(format):
    """The shortest hand is cut, and often has a whole one before it."""
    hands = [hand.strip() for hand in FORMATS[format].split("\n\n") if hand.strip()]
    hand = min((hand for hand in hands if records(hand)), key=len)
    whole, data = results(hand), hand.encode()
    for length in range(len(data) + 1):
        before = 1 if length < 110 or length % 16 == 0 else 0
        found, errors = sorted_out((data + b"\n\n") * before + data[:length])
        assert [(r.id, r.pot, r.rake, r.won) for r in found] in (
            whole * before,
            whole * (before + 1),
        )
        assert len(found) + len(errors) == before + 1 or (length < 100 and not errors)


def test_files_of_all_the_formats_may_be_joined_end_to_end():
    texts = [*FORMATS.values(), PHH, *FORMATS.values()]
    expected = [hand for text in texts for hand in results(text)]
    assert results("\ufeff".join(texts)) == expected
    sites = [text.rstrip() for text in SITES.values()]
    assert results("".join(sites)) == [hand for text in sites for hand in results(text)]


@pytest.mark.parametrize("text", FORMATS.values(), ids=FORMATS)
def test_a_hand_that_breaks_off_spares_those_that_follow_on_its_line(text):
    found, errors = sorted_out(text[:330] + text)
    assert (len(found), len(errors)) == (len(records(text)), 1)


@pytest.mark.parametrize("site", OTHER_SITES)
def test_a_site_that_is_not_read_is_reported_once_even_in_a_folder(tmp_path, site):
    (tmp_path / "hands.txt").write_text(OTHER_SITES[site] * 3)
    errors = []
    reader = read(tmp_path, on_error=errors.append)
    assert (list(reader), reader.ignored, [error.id for error in errors]) == ([], [], [None])
    assert site in errors[0].cause
    with pytest.raises(HistoryError, match="is not read"):
        read(tmp_path / "hands.txt")


@pytest.mark.parametrize("text", [STARS, PHH], ids=["a site", "PHH"])
def test_a_site_that_is_not_read_is_reported_between_others(text):
    found, (error,) = sorted_out(text + OTHER_SITES["GGPoker"] + text)
    assert (len(found), error.line) == (2 * len(records(text)), text.count("\n") + 1)


def test_hands_quoted_in_a_mail_are_reported():
    with pytest.raises(HistoryError, match="headers are lost"):
        sorted_out("> " + TILT.replace("\n", "\n> "))


def test_notes_and_tournament_summaries_are_just_other_files(tmp_path):
    (tmp_path / "a.txt").write_text("PokerStars Tournament #1234567, Limit Razz\n  1: Ann, $9\n")
    (tmp_path / "b.txt").write_text('Seat 3: a fish\n[1]\ntext = """\nhand #2: a bad call"""\n')
    reader = read(tmp_path, on_error=pytest.fail)
    assert (list(reader), len(reader.ignored)) == ([], 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_ends_of_blocks_change_nothing(monkeypatch, encoding):
    text = "".join(FORMATS.values())
    expected = results(text)
    monkeypatch.setattr(decoding, "ENCODING_SAMPLE", 14)
    assert results(text.replace("\n", "\r\n").encode(encoding)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_the_encoding_is_found_however_late_the_first_accent_comes(monkeypatch, encoding):
    data = (TILT.replace("Stud H/L", "Razz") * 20 + STARS).encode(encoding)
    monkeypatch.setattr(decoding, "ENCODING_SAMPLE", 10_000)
    assert results(data) == results(STARS)


@pytest.mark.parametrize("hand", [TILT.replace("Stud H/L", "Razz"), changed(PHH, "F7S/8", "FR")])
def test_memory_does_not_grow_with_the_file(monkeypatch, hand):
    def peak(count):
        file = io.BytesIO(f"{hand}#{'-' * 20_000}\n".encode() * count)
        tracemalloc.start()
        try:
            reader = read(file)
            assert (list(reader), reader.skipped >= count) == ([], True)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    monkeypatch.setattr(decoding, "ENCODING_SAMPLE", 50_000)
    assert peak(80) < 1.2 * peak(20)


def test_a_line_number_counts_from_the_start_of_a_long_file():
    text = ("x" * 99 + "\n") * 7000 + changed(STARS, "Ann: calls $2", "Ann: calls $3")
    assert sorted_out(text)[1][0].line == 7016
