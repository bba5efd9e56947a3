"""What saving and recording may replace, and a recording on a full disk."""

import kithost
import pytest
from support import MEADOW, fails_with, output_of, run_script


@pytest.mark.parametrize("method", ["save", "record", "save_recording"])
def test_a_file_of_another_kind_is_refused(tmp_path, method):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with kithost.Game(MEADOW, record=tmp_path / "a.replay") as game:
        with fails_with("would-lose-files"):
            getattr(game, method)(notes)
        game.step(3)
    assert notes.read_text() == "mine"
    assert kithost.replay(MEADOW, tmp_path / "a.replay").game.tick == 3


def test_another_game_s_save_is_refused(herd, tmp_path):
    herd.save(tmp_path / "a.save")
    before = (tmp_path / "a.save").read_bytes()
    with kithost.Game(MEADOW) as game, fails_with("wrong-game"):
        game.save(tmp_path / "a.save")
    assert (tmp_path / "a.save").read_bytes() == before


def test_a_file_that_is_being_recorded_to_is_left_to_its_recorder(tmp_path):
    file = tmp_path / "a.replay"
    with kithost.Game(MEADOW, record=file) as first, kithost.Game(MEADOW, record=True) as second:
        first.record(file)  # It may begin its own again.
        for write in (first.save_recording, second.save_recording, second.record):
            with fails_with("unwritable-file"):
                write(file)
        first.step(7)
    assert kithost.replay(MEADOW, file).game.tick == 7


FULL_DISK = """
    import resource, sys
    import kithost

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    game = kithost.Game(sys.argv[1], record="a.replay")
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, usual[1]))
    for _ in range(int(sys.argv[2])):
        game.set("story.text", "x" * 1_000_000)
        game.step()
    resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    try:
        game.stop_recording()
        print(game.hash())
    except kithost.Error as error:
        print(error.code)
"""


def test_a_recording_catches_up_when_the_disk_has_room_again(tmp_path):
    printed = output_of(run_script(tmp_path, FULL_DISK, MEADOW, "3"))
    assert printed == kithost.replay(MEADOW, tmp_path / "a.replay").game.hash() + "\n"


def test_a_recording_that_waited_too_long_is_reported_and_has_no_gap(tmp_path):
    assert output_of(run_script(tmp_path, FULL_DISK, MEADOW, "75")) == "unwritable-file\n"
    with fails_with("incomplete-replay"):
        kithost.replay(MEADOW, tmp_path / "a.replay")
