"""What `kithost play` saves by itself, and how the next start goes on from it."""

import contextlib
import os
import resource
import shutil
import signal
import subprocess

import pytest
from play_support import Play
from save_support import codes


@pytest.fixture
def launch():
    with contextlib.ExitStack() as stack:
        yield lambda *command, **options: stack.enter_context(
            Play([*command, "--port", 0], **options)
        )


@pytest.fixture
def game(make_game, fixture_kits):
    folder = make_game("{game.engine: {config: {tick: {hz: 120}}}, play_fleet: {}, save_crash: {}}")
    for kit in ("play_fleet", "save_crash"):
        shutil.copytree(fixture_kits / kit, folder / "kits" / kit)
    return folder


@pytest.fixture
def start(launch, kithost, game):
    return lambda *arguments, **options: launch(kithost.path, "play", game, *arguments, **options)


def run_past(viewport, tick):
    viewport.until(lambda _: viewport.tick > tick)


def listed(viewport):
    viewport.until(lambda _: viewport.saves is not None)
    return viewport.saves["saves"]


def go_on(viewport):
    """Chooses Continue as the page does, and leaves time standing."""
    assert viewport.hello["offer"]
    viewport.value("hold", held=True)
    newest = next(each for each in listed(viewport) if not each["problem"])
    viewport.value("load", slot=newest["slot"])
    return newest


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.save")}


def test_the_valley_is_killed_and_continues(launch, kithost, source_dir, tmp_path):
    ignored = shutil.ignore_patterns("saved")
    valley = shutil.copytree(source_dir / "games/valley", tmp_path / "valley", ignore=ignored)
    play = launch(kithost.path, "play", valley, "--autosave", 1)
    farmer = play.join()
    assert not farmer.hello["offer"]
    home = farmer.thing("player")["y"]
    farmer.call("send_input", {"pressed": ["down"], "released": ["down"]})
    farmer.until(lambda _: farmer.thing("player")["y"] == home + 1)
    moved = farmer.tick
    farmer.until(lambda _: any(each["tick"] >= moved for each in listed(farmer)))
    play.finish(signal.SIGKILL)

    farmer = launch(kithost.path, "play", valley).join()
    newest = go_on(farmer)
    assert (newest["kind"], newest["label"]) == ("autosave", "Spring 1, year 1")
    assert (farmer.tick, farmer.thing("player")["y"]) == (newest["tick"], home + 1)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_quitting_loses_nothing(kithost, game, start, how):
    play = start()
    play.join().call("steer", 1)
    ended = play.end(how)
    loaded = kithost.json("run", game, "--load", "autosave-1", "--ticks", 0)
    assert (loaded["tick"], loaded["hash"]) == (ended["tick"], ended["hash"])


def test_a_hangup_stays_ignored_under_nohup(start):
    play = start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    viewport = play.join()
    play.process.send_signal(signal.SIGHUP)
    run_past(viewport, viewport.tick + 10)
    assert play.end()["tick"] > 10


def test_closing_the_last_page_saves_and_stops_time(start):
    play = start()
    viewport = play.join()
    run_past(viewport, 3)
    viewport.drop()
    # Another game's ticks are the clock: this one would have run as many.
    run_past(start().join(), 30)
    back = play.join()
    assert [each["tick"] for each in listed(back)] == [back.hello["tick"]]


def test_unattended_time_runs_and_is_saved_with_no_answer(kithost, game, start):
    kithost("run", game, "--save", "old")
    play = start("--unattended")
    run_past(start().join(), 30)
    ended = play.end()
    assert ended["tick"] > 0
    assert kithost.json("save", "show", game / "saved/autosave-1.save")["tick"] == ended["tick"]


def test_starting_and_quitting_leaves_the_saves_alone(kithost, game, start):
    kithost("run", game, "--save", "real")
    before = files(game / "saved")
    play = start("--autosave", 1)
    viewport = play.join()
    run_past(viewport, 150)  # A client that knows nothing of the offer holds no time.
    viewport.drop()
    play.end()
    assert files(game / "saved") == before


def test_a_page_holds_time_only_while_it_is_there(start):
    play = start()
    holder, other = play.join(), play.join()
    holder.value("hold", held=True)
    other.until(lambda state: not state["clock"]["running"])
    assert other.next("frame", changes=[])["tick"] == holder.tick
    holder.drop()
    run_past(other, holder.tick)


def test_continue_passes_over_a_damaged_save(kithost, game, start):
    kithost("run", game, "--ticks", 7, "--save", "good")
    kithost("run", game, "--ticks", 9, "--save", "bad")
    os.truncate(game / "saved/bad.save", 100)
    viewport = start().join()
    assert viewport.ask("load", slot="bad")["code"] == "bad-save"
    assert viewport.ask("load", slot="../good")["code"] == "bad-message"
    assert (go_on(viewport)["slot"], viewport.tick) == ("good", 7)
    assert {each["slot"]: each["problem"] for each in listed(viewport)}["bad"] == "bad-save"


def test_each_new_game_has_a_fresh_seed_and_still_replays(kithost, game, start, tmp_path):
    recording = tmp_path / "play.replay"
    play = start("--record", recording, "--autosave", 1)
    viewport = play.join()
    viewport.call("steer", 1)
    viewport.value("new-game")
    viewport.call("steer", 1)
    viewport.until(lambda _: len(listed(viewport)) == 2)
    ended = play.end()
    replayed = kithost.json("replay", game, recording)
    assert (replayed["hash"], replayed["diagnostics"]) == (ended["hash"], [])
    first = kithost.json("save", "show", game / "saved/autosave-1.save")["host"]["seed"]
    assert len({str(first), ended["seed"], start().end()["seed"]}) == 3

    play = start("--seed", 7)
    play.join().value("new-game")
    assert play.end()["seed"] == "7"


@pytest.mark.parametrize(
    ("type", "members"),
    [
        ("load", {"slot": "quick"}),
        ("new-game", {}),
        ("command", {"verb": "load_game", "tool": True}),
        ("command", {"verb": "new_game", "tool": True}),
    ],
)
def test_a_stopped_world_can_be_left(kithost, game, start, tmp_path, type, members):
    play = start("--inspect", "--record", tmp_path / "play.replay")
    viewport = play.join()
    viewport.call("save_game", tool=True)
    viewport.send(
        "command", verb="set_path", args={"path": "fleet.doomed", "value": True}, tool=True
    )
    viewport.next("saves", stopped=True)
    assert viewport.ask("load", slot="none")["code"] == "empty-slot"
    viewport.value(type, **members)
    viewport.call("steer", 1)
    viewport.until(lambda _: viewport.thing("player-1")["x"] > 1)
    assert not viewport.saves["stopped"]
    assert play.end()["hash"] == kithost.json("replay", game, tmp_path / "play.replay")["hash"]


def test_a_crash_tells_the_player_what_to_do(start):
    play = start("--inspect")
    play.join().send("command", verb="strike", args="abort", tool=True)
    assert "kit-crashed" in play.wait_for("start the game again and choose Continue")


def test_a_full_disk_is_told_to_the_player_and_fails_the_exit(game, start):
    play = start("--inspect", "--record", os.devnull)
    viewport = play.join()
    viewport.send("command", verb="save_game", tool=True)
    assert viewport.next("notice")["kind"] == "saved"
    before = files(game / "saved")
    resource.prlimit(play.process.pid, resource.RLIMIT_FSIZE, (100, 100))
    viewport.call("steer", 1)
    viewport.send("command", verb="save_game", tool=True)
    notice = viewport.next("notice")
    assert (notice["kind"], "File too large" in notice["text"]) == ("not-saved", True)
    assert set(codes(play.end(status=1))) == {"unwritable-file"}
    assert files(game / "saved") == before


def test_run_keeps_a_slot_s_earlier_saves(kithost, game):
    for ticks in (5, 6, 7):
        kithost("run", game, "--ticks", ticks, "--save", "slot")
    names = ("slot@1", "slot@2", "slot")
    loaded = [kithost.json("run", game, "--load", name, "--ticks", 0)["tick"] for name in names]
    assert loaded == [5, 6, 7]
    assert kithost.faults("run", game, "--load", "slot@3") == [("empty-slot", None)]


def test_a_file_that_a_load_changed_is_kept_before_it_is_written_over(kithost, make_game, tmp_path):
    file = tmp_path / "only.save"
    kithost("run", make_game("{calendar: {}}"), "--save", file)
    original = file.read_bytes()
    game = make_game("{}")
    kithost("run", game, "--load", file, "--save", file)
    assert list(files(game / "saved").values()) == [original] != [file.read_bytes()]


def test_a_pack_s_saves_outlive_it(launch, kithost, tmp_path):
    game, pack = tmp_path / "maze", tmp_path / "pack"
    kithost("new", game)
    manifest = game / "game.yaml"
    manifest.write_text(manifest.read_text().replace("id: maze", "id: ../maze"))
    kithost("run", game, "--ticks", 40, "--save", "quick")
    kithost("pack", game, pack)
    old = shutil.copytree(game / "saved", pack / "game/saved")  # Where release 1.0 kept them.
    before = files(old)
    assert kithost.faults("pack", game, pack) == [("would-lose-files", None)]

    play = launch(pack / "play")
    viewport = play.join()
    newest = go_on(viewport)
    assert (newest["slot"], newest["label"], viewport.tick) == ("quick", "The garden", 40)
    assert newest["savedAt"] == int((old / "quick.save").stat().st_mtime)
    viewport.value("hold", held=False)
    run_past(viewport, 40)
    tick = play.end()["tick"]
    users = tmp_path / "data/kithost/saves/%2E%2E%2Fmaze"
    copied = files(users)
    launch(pack / "play").end()
    assert (files(old), files(users)) == (before, copied)

    shutil.rmtree(pack)
    kithost("pack", game, pack)
    viewport = launch(pack / "play").join()
    assert go_on(viewport)["tick"] == tick
    assert [each["slot"] for each in listed(viewport)] == ["autosave-1", "quick"]


def test_a_game_that_cannot_be_written_to_saves_in_the_user_s_folder(kithost, meadow, tmp_path):
    meadow.chmod(0o555)
    # Root may write anywhere, until it gives that right up.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    subprocess.run([*plain, kithost.path, "run", meadow, "--save", "slot"], check=True)
    meadow.chmod(0o755)
    assert list(files(tmp_path / "data/kithost/saves/meadow")) == ["slot.save"]
    assert not (meadow / "saved").exists()
