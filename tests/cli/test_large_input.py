"""Saves and replays that are larger than the memory that the command is given."""

import json
import os
import resource

import pytest

MIB = 1 << 20
GIB = 1 << 30
SIGNATURE = b"KITHOST-SAVE\r\n\x1a\n"


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (128 * MIB, 128 * MIB))


@pytest.fixture
def tight(kithost):
    """Options that give the command 128 MiB."""
    if b"__asan_init" in kithost.path.read_bytes():
        return {}  # The sanitizer cannot start under a limit.
    return {"preexec_fn": limit_memory}


@pytest.fixture
def lines(kithost, meadow, tmp_path):
    """Those of a recording of 20 ticks."""
    kithost("run", meadow, "--ticks", 20, "--record", tmp_path / "run.replay")
    return (tmp_path / "run.replay").read_bytes().splitlines(keepends=True)


def write_sparse(path, start, size):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(start)
    os.truncate(path, size)
    return path


def test_a_replay_is_read_in_pieces(kithost, meadow, tmp_path, lines, tight):
    file = tmp_path / "long.replay"
    with file.open("wb") as out:
        for line in lines:
            out.write(line + b" " * (8 * MIB) + b"\n")
    assert file.stat().st_size > 160 * MIB
    answer = kithost.json("replay", meadow, file, **tight)
    file.unlink()
    assert (answer["tick"], answer["checkedTicks"]) == (20, 21)


def test_a_line_with_no_end_is_refused(kithost, meadow, tmp_path, lines, tight):
    file = write_sparse(tmp_path / "endless.replay", b"".join(lines[:3]), 50 * GIB)
    assert kithost.faults("replay", meadow, file, **tight) == [("limit-exceeded", 4)]
    write_sparse(file, b"", 50 * GIB)
    assert kithost.faults("replay", meadow, file, **tight) == [("bad-replay", None)]


def test_a_replay_may_not_claim_parts_that_it_lacks(kithost, meadow, tmp_path, lines, tight):
    claim = json.dumps({"tick": 0, "keyframe": True, "parts": 1 << 60}).encode() + b"\n"
    file = tmp_path / "claim.replay"
    file.write_bytes(b"".join([lines[0], claim, *lines[1:]]))
    assert kithost.faults("replay", meadow, file, **tight) == [("bad-replay", 3)]


@pytest.mark.parametrize(
    ("start", "code"), [(SIGNATURE, "limit-exceeded"), (b'{"kithost":"replay"', "bad-save")]
)
def test_a_huge_save_is_refused_unread(kithost, meadow, tmp_path, tight, start, code):
    file = write_sparse(tmp_path / "huge.save", start, 2 * GIB + 1)
    assert kithost.faults("run", meadow, "--load", file, **tight) == [(code, None)]
    assert kithost.faults("save", "show", file, **tight) == [(code, None)]


def test_a_huge_slot_is_refused_unread(kithost, meadow, tmp_path, tight):
    kithost("run", meadow, "--ticks", 1, "--save", "one")
    (slot,) = tmp_path.rglob("one.save")
    os.truncate(slot, 2 * GIB + 1)
    assert kithost.faults("run", meadow, "--load", "one", **tight) == [("limit-exceeded", None)]


def test_a_save_that_memory_cannot_hold_is_an_ordinary_error(kithost, meadow, tmp_path, tight):
    file = write_sparse(tmp_path / "large.save", SIGNATURE, 256 * MIB)
    code = "unreadable-file" if tight else "bad-save"
    assert kithost.faults("run", meadow, "--load", file, **tight) == [(code, None)]
