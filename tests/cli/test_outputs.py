"""What `--save`, `--record` and `--trace` may replace."""

import itertools
import os
import subprocess

import pytest
from save_support import codes

OPTIONS = ("--save", "--record", "--trace")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("option", OPTIONS)
def test_a_file_of_another_kind_is_refused_before_anything_is_written(
    kithost, meadow, tmp_path, option
):
    own = {each: tmp_path / f"output.{each[2:]}" for each in OPTIONS}
    kithost("run", meadow, "--ticks", 5, *itertools.chain(*own.items()))
    (tmp_path / "link.x").symlink_to(meadow / "game.yaml")
    others = [file for each, file in own.items() if each != option]
    fresh = {each: tmp_path / f"fresh.{each[2:]}" for each in OPTIONS}
    before = files_in(tmp_path)
    for file in (meadow / "game.yaml", tmp_path / "link.x", *others):
        outputs = itertools.chain(*(fresh | {option: file}).items())
        answer = kithost.json("run", meadow, *outputs, status=1)
        assert (codes(answer), "tick" in answer) == (["would-lose-files"], False)
        assert answer["diagnostics"][0]["file"] == str(file)
        assert files_in(tmp_path) == before


def test_play_refuses_too(kithost, meadow):
    before = files_in(meadow)
    faults = kithost.faults("play", meadow, "--port", 0, "--record", meadow / "game.yaml")
    assert (faults, files_in(meadow)) == ([("would-lose-files", None)], before)


@pytest.mark.parametrize("option", OPTIONS)
def test_its_own_kind_an_empty_file_and_a_device_are_replaced(kithost, meadow, tmp_path, option):
    file = tmp_path / "output.x"
    file.touch()
    kithost("run", meadow, "--ticks", 9, option, file)
    first = file.read_bytes()
    kithost("run", meadow, "--ticks", 2, option, file)
    assert 0 < len(file.read_bytes()) <= len(first)
    assert file.read_bytes() != first
    kithost("run", meadow, "--ticks", 2, option, "/dev/null")


@pytest.mark.parametrize(
    ("option", "start"),
    [("--save", b"KITHOST-SAVE"), ("--record", b'{"kithost"'), ("--trace", b'{"displayTimeUnit"')],
)
def test_a_pipe_is_written_to(kithost, meadow, tmp_path, option, start):
    os.mkfifo(tmp_path / "pipe.x")
    with subprocess.Popen(["cat", tmp_path / "pipe.x"], stdout=subprocess.PIPE) as reader:
        try:
            kithost("run", meadow, "--ticks", 2, option, tmp_path / "pipe.x")
            assert reader.communicate(timeout=60)[0].startswith(start)
        finally:
            reader.kill()


def test_another_game_s_save_is_refused_even_when_it_is_cut_short(
    kithost, meadow, make_game, tmp_path
):
    save = tmp_path / "theirs.save"
    kithost("run", make_game("{calendar: {}}"), "--save", save)
    for held in (save.read_bytes(), save.read_bytes()[:-9]):
        save.write_bytes(held)
        answer = kithost.json("run", meadow, "--save", save, status=1)
        assert (codes(answer), "tick" in answer) == (["wrong-game"], False)
        assert save.read_bytes() == held


@pytest.mark.parametrize("option", ["--save", "--load"])
@pytest.mark.parametrize("word", ["a" * 65, "-a"])
def test_a_plain_word_that_cannot_name_a_slot_is_no_path(kithost, meadow, tmp_path, option, word):
    before = files_in(tmp_path)
    assert kithost.faults("run", meadow, f"{option}={word}", cwd=tmp_path) == [("bad-name", None)]
    assert files_in(tmp_path) == before


def test_the_longest_slot_name_and_a_long_path_are_taken(kithost, meadow, tmp_path):
    kithost("run", meadow, "--save", "a" * 64, cwd=tmp_path)
    kithost("run", meadow, "--load", "a" * 64, "--save", "./" + "a" * 65, cwd=tmp_path)
    assert kithost.json("save", "show", tmp_path / ("a" * 65))["tick"] == 2000
