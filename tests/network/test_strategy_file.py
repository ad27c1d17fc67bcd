import hashlib
import pickle
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

import stud8.bots
from stud8 import Stud8Error, simulate
from stud8.network.network import LAYOUT, pack
from stud8.network.strategy_file import decode
from stud8.policy.strategy import Strategy
from stud8.strategy import load
from stud8.strategy.trainer import Layers

SHIPPED = Path(stud8.__file__).parent / "network/pro.strategy"
FEATURES, WIDE, NARROW, STACKS = LAYOUT
FORMAT_1_BYTES = 20 * (3810 * 128 + 32 * 138)


def sealed(body, version=1):
    content = b"stud8net" + version.to_bytes(4, "little") + body
    return content + hashlib.sha256(content).digest()


def with_notes(notes, byte=b"\0"):
    return sealed(zlib.compress(byte * FORMAT_1_BYTES + notes, 1))


def with_shape(shape, packed=b""):
    return sealed(struct.pack("<4I", *shape) + zlib.compress(packed + b"[]", 1), version=2)


def pro_cut_to(features, wide, narrow, stacks):
    """The weights that are left, as a file has them, and the same among zeros, as memory has."""
    whole = np.frombuffer(load()._network.weights(), np.int16).reshape(10, -1)
    padded, kept = np.zeros_like(whole), []
    sizes = (features, wide), (wide,), (narrow, wide), (narrow,), (8, narrow), (narrow,)
    for layer, (old, new) in enumerate(zip(Layers.of(whole), Layers.of(padded), strict=True)):
        corner = (..., *map(slice, sizes[layer]))
        new[corner] = left = old[corner][:, :stacks] if layer > 1 else old[corner]
        kept.append(left.reshape(10, stacks if layer > 1 else 1, -1))
    first, dense = (np.dstack(some).reshape(10, -1) for some in (kept[:2], kept[2:]))
    return pack(np.hstack([first, dense]).ravel()), pack(padded.ravel())


def test_the_shipped_file_is_small_and_says_what_made_it():
    assert SHIPPED.stat().st_size <= 4_000_000
    assert load().runs
    for run in load().runs:
        assert f"seed={run.seed})" in run.command or run.command.startswith("scripts/train_pro.py")
        assert run.decisions > run.hands > 10**6


def test_a_strategy_comes_whole_through_a_file_and_a_pickle(tmp_path):
    load().save(tmp_path / "copy.strategy")
    copy = pickle.loads(pickle.dumps(load(tmp_path / "copy.strategy")))
    assert (copy.name, copy.runs) == (str(tmp_path / "copy.strategy"), load().runs)
    nets = [simulate([bot, "tight", "pro"], 2000, seed=1)[0].net for bot in (copy, "pro")]
    assert nets[0] == nets[1]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is not a strategy file"),
        (lambda data: pickle.dumps({}), "is not a strategy file"),
        (lambda data: data[:10], "is damaged or cut short"),
        (lambda data: data[:-1], "is damaged or cut short"),
        (lambda data: data + b"\n", "is damaged or cut short"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "is damaged or cut short"),
        (lambda data: sealed(data[12:-32], version=3), "is a strategy of format 3.*a later stud8"),
        (
            lambda data: with_shape((FEATURES + 1, 8, 8, 1)),
            f"is a strategy with {FEATURES + 1:,} f.*later",
        ),
        (lambda data: with_shape((9, WIDE + 1, 8, 1)), f"is a .*layers of {WIDE + 1} and 8.*later"),
        (lambda data: with_shape((9, 8, 2**32 - 1, 1)), "is a .* and 4,294,967,295.*a later stud8"),
        (lambda data: with_shape((9, 8, 8, 1))[:20], "is damaged or cut short"),
        (lambda data: with_shape((9, 8, 8, 1), bytes(99)), "is damaged: it holds no network"),
        (lambda data: with_shape((0, 0, 0, 0)), "is damaged: it holds no network"),
        (lambda data: with_shape((0, 1, 8, 0), bytes(20)), "is damaged: it holds no network"),
        (lambda data: with_shape((0, 0, 8, 3), bytes(4800)), "is damaged: it holds no network"),
        (lambda data: with_shape((9, 8, 8, STACKS + 1)), f"is a .* in {STACKS + 1} stacks.*later"),
        (lambda data: sealed(data[12:-32], version=0), "is damaged: it holds no network"),
        (lambda data: sealed(b"no zlib"), "is damaged: it holds no network"),
        (lambda data: sealed(zlib.compress(b"[]")), "is damaged: it holds no network"),
        (lambda data: with_notes(b'[{"seed": 1}]'), "is damaged: it holds no network"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_name(tmp_path, spoil, cause):
    (tmp_path / "bad.strategy").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(Stud8Error, match=f"bad.strategy {cause}"):
        load(tmp_path / "bad.strategy")


@pytest.mark.parametrize("byte", [b"\xfe", b"\xff"])
def test_any_weights_play_legally(tmp_path, byte):
    (tmp_path / "extreme.strategy").write_bytes(with_notes(b"[]", byte))
    result = simulate([load(tmp_path / "extreme.strategy")] * 3, 200, seed=1)
    assert sum(bot.net for bot in result) == 0


@pytest.mark.parametrize(
    "shape", [(3000, WIDE, NARROW, STACKS), (FEATURES, 100, NARROW, 1), (2200, 33, 9, STACKS)]
)
def test_a_smaller_network_plays_as_if_the_rest_were_zeros(tmp_path, shape):
    stored, padded = pro_cut_to(*shape)
    (tmp_path / "small.strategy").write_bytes(with_shape(shape, stored))
    assert decode((tmp_path / "small.strategy").read_bytes(), "")[0] == padded
    bots = load(tmp_path / "small.strategy"), Strategy(padded, "padded"), "pro"
    small, same, whole = (simulate([bot, "tight"], 500, seed=1)[0].net for bot in bots)
    assert small == same != whole


def test_a_saved_file_says_its_format_and_shape(tmp_path):
    load().save(tmp_path / "copy.strategy")
    data = (tmp_path / "copy.strategy").read_bytes()
    assert struct.unpack_from("<8s5I", data) == (b"stud8net", 2, *LAYOUT)
    assert zlib.decompress(data[28:-32]).startswith(pro_cut_to(*LAYOUT)[0])


def test_the_spare_rows_of_format_1_never_reach_a_feature_that_is_appended():
    planes = np.frombuffer(decode(with_notes(b"[]", b"\1"), "")[0], np.uint8)
    first = Layers.of(planes.reshape(20, -1)).first
    assert first[:, :3760, :128].all()
    assert not first[:, 3760:].any()
