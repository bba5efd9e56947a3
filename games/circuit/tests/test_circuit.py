"""The game as a player has it, and its replays."""

import json
import shutil
import subprocess

import kithost
import pytest
from bot import CIRCUIT, Bot
from sketch import COMMAND

ROOT = CIRCUIT.parents[1]
TRACKS = {"oval": "Sunday Oval", "canyon": "Rattlesnake Run"}


def run(*arguments):
    done = subprocess.run([COMMAND, *arguments, "--json"], capture_output=True, timeout=200)
    return json.loads(done.stdout)


def scenes(game):
    return [each.id for each in game.scenes]


def texts(node):
    if isinstance(node, list):
        return [text for each in node for text in texts(each)]
    return [node["text"]] if "text" in node else texts(node["items"])


def trophies(game):
    """The tracks that the title screen shows as won."""
    (row,) = [each for each in game.call("get_panels")[-1]["items"] if each["type"] == "row"]
    return texts(row)


@pytest.fixture
def bot(open_game):
    """Under way on the oval."""
    bot = Bot(open_game(CIRCUIT))
    bot.enter(TRACKS["oval"])
    while bot.game.get("race.clock") < 2:
        bot.drive()
    return bot


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """The bot after a whole race with a pause in it, and the file of its replay."""
    file = tmp_path_factory.mktemp("race") / "race.replay"
    with kithost.Game(CIRCUIT, seed=5, record=file, slots=False) as game:
        bot = Bot(game)
        contacts = game.watch("contact")
        bot.enter(TRACKS["oval"])
        for _ in range(200):
            bot.drive()
        bot.send("send_input", pressed=["pause"], released=["pause"])
        bot.press("Resume")
        bot.finish()
        game.stop_recording()
        assert contacts, "a race with no blow leaves most of the arithmetic untried"
        yield bot, file


def test_it_checks_clean():
    assert run("check", CIRCUIT) == {"ok": True, "diagnostics": []}


@pytest.mark.parametrize("track", TRACKS)
def test_the_bot_wins_and_every_rival_gets_round(open_game, track):
    bot = Bot(game := open_game(CIRCUIT, record=False))
    refused = game.watch("action-refused")
    bot.enter(TRACKS[track])
    assert game.call("get_standing")["place"] == 6
    assert (bot.finish(), scenes(game)) == (1, [track, "results"])
    assert "You win!" in texts(game.call("get_panels"))
    game.step(60 * 40)
    assert [each.data["place"] for each in bot.finishes] == [1, 2, 3, 4, 5, 6]
    assert [row["id"] for row in game.call("get_standings")] == [
        each.data["actor"] for each in bot.finishes
    ]
    bot.press("Choose a track")
    assert game.get("trophies") == {each: each == track for each in TRACKS}
    assert refused == []
    assert trophies(game) == [TRACKS[track]]
    game.call("new_game")
    assert trophies(game) == [TRACKS[track]]


def test_a_late_starter_loses_and_can_race_again(bot):
    game = bot.game
    bot.send("send_input", axes={"throttle": -1, "steer": 0})
    game.step(60 * 30)
    assert bot.finish() == 6
    assert "You came 6th" in texts(game.call("get_panels"))
    bot.press("Race again")
    assert (scenes(game), game.get("race.clock"), game.get("trophies.oval")) == (
        ["oval"],
        -3,
        False,
    )


def test_driving_input_changes_nothing_while_a_menu_is_open(bot):
    game, twin = bot.game, Bot(bot.game.fork())
    for each in bot, twin:
        each.send(
            "send_input", pressed=["pause"], released=["pause"], axes={"steer": 0, "throttle": 0}
        )
    cars = game.entities("car")
    bot.send("send_input", pressed=["reverse"], axes={"steer": 1, "throttle": 1})
    for each in bot, twin:
        each.game.step(30)
    assert (scenes(game), game.entities("car")) == (["oval", "pause"], cars)
    bot.send("send_input", released=["reverse"], axes={"steer": 0, "throttle": 0})
    for each in bot, twin:
        each.press("Resume")
        each.game.step(30)
    assert game.entities("car") != cars
    assert game.hash() == twin.game.hash()


def test_reverse_is_not_back(bot):
    game = bot.game
    bot.send("send_input", pressed=["back"], axes={"steer": 0, "throttle": 0})
    game.step(60)
    assert game.get("player.body.vx") > 3
    bot.send("send_input", pressed=["reverse"])
    game.step(120)
    assert game.get("player.body.vx") < -3
    controls = game.call("get_controls")["actions"]
    for device in "keys", "buttons":
        assert not set(controls["reverse"][device]) & set(controls["back"][device])


@pytest.mark.parametrize("frame_rate", [30, 60, 144])
def test_a_replay_is_the_same_at_any_frame_rate(race, frame_rate):
    bot, file = race
    lines = [json.loads(line) for line in file.read_text().splitlines()]
    commands = [
        line for line in lines if line.get("verb", "host.report_assets") != "host.report_assets"
    ]
    game = kithost.Game(CIRCUIT, seed=int(lines[0]["seed"]), slots=False)
    frames = 0
    while game.tick < bot.game.tick:
        ticks, alpha = game.pace(1 / frame_rate)
        for _ in range(min(ticks, bot.game.tick - game.tick)):
            while commands and commands[0]["tick"] == game.tick:
                line = commands.pop(0)
                game.command(line["verb"], line["args"], player=True)
            game.step()
        # What a view asks on every frame.
        game.call("get_pose", "vesper", alpha=alpha)
        game.call("get_standings")
        frames += 1
    assert frames == pytest.approx(game.tick / 60 * frame_rate, abs=3)
    assert game.hash() == bot.game.hash()


def test_a_replay_is_the_same_under_gcc_and_clang(race, tmp_path):
    bot, file = race
    ours = (COMMAND.parents[1] / "lib/kithost/kits/motion/motion.so").read_bytes()
    other = "g++" if b"clang version" in ours else "clang++-19"
    if not shutil.which(other):
        pytest.skip(f"needs {other}")
    copy = shutil.copytree(
        CIRCUIT, tmp_path / "circuit", ignore=shutil.ignore_patterns("build", "saved")
    )
    shutil.copytree(ROOT / "kits/motion", copy / "kits/motion")
    (tmp_path / "CMakeLists.txt").write_text(
        """
        cmake_minimum_required(VERSION 3.25)
        project(race LANGUAGES CXX)
        find_package(Kithost REQUIRED)
        add_compile_options(-O0 -march=native)
        foreach(id motion world.racetrack)
          set(folder ${CMAKE_SOURCE_DIR}/circuit/kits/${id})
          string(REPLACE "." "_" library ${id})
          file(GLOB sources ${folder}/src/*.cpp)
          kithost_add_kit(${library} SOURCES ${sources} FOLDER ${folder} STAGE ${folder})
        endforeach()
        """
    )
    options = [f"-DKithost_ROOT={COMMAND.parents[1]}", f"-DCMAKE_CXX_COMPILER={other}"]
    options += ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_UNITY_BUILD=ON", "-GNinja"]
    subprocess.run(["cmake", "-B", "out", *options], cwd=tmp_path, check=True)
    subprocess.run(["cmake", "--build", "out"], cwd=tmp_path, check=True)
    libraries = [each.read_bytes() for each in copy.glob("kits/*/*.so")]
    assert [b"clang version" in each for each in libraries] == [other != "g++"] * 2

    # A replay compares the hashes after every tick.
    answer = run("replay", copy, file)
    assert (answer["diagnostics"], answer["hash"]) == ([], bot.game.hash())


def test_a_trophy_outlasts_a_restart_with_no_save(open_game, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    copy = shutil.copytree(CIRCUIT, tmp_path / "circuit", ignore=shutil.ignore_patterns("saved"))
    bot = Bot(open_game(copy, slots=True, record=False))
    assert trophies(bot.game) == []
    bot.enter(TRACKS["oval"])
    assert bot.finish() == 1
    bot.game.close()
    assert trophies(open_game(copy, slots=True)) == [TRACKS["oval"]]
