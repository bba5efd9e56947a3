"""Plays the game with nothing but what a player may send. Paths and queries only look on."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import kithost
import pytest
from sketch import COMMAND, save_and_load

KEEP = Path(__file__).resolve().parents[1]
WAYS = {(0, -1): "up", (0, 1): "down", (-1, 0): "left", (1, 0): "right"}
TICKS_A_STEP = 5


class Player:
    """Has arrow keys, an action key and menus. `between` follows every command and wait."""

    def __init__(self, game, between=lambda: None):
        self.game = game
        self.between = between
        self.hashes = []
        self.entered = game.watch("scene-entered")
        self.notices = game.watch("notice")
        self.refusals = game.watch("action-refused")

    def send(self, verb, **args):
        try:
            return self.game.command(verb, args, player=True)
        finally:
            self.note()

    def note(self):
        self.between()
        self.hashes.append(self.game.hash())

    def wait(self, ticks=1):
        for _ in range(ticks):
            self.game.step()
            self.note()

    def wait_until(self, is_so, limit=600):
        for _ in range(limit):
            if is_so():
                return
            self.wait()
        pytest.fail(f"it did not happen in {limit} ticks")

    def arrive_in(self, scene):
        self.wait_until(lambda: self.scenes == [scene])

    def tap(self, *actions):
        for action in actions:
            self.send("send_input", pressed=[action], released=[action])
            if action in WAYS.values():
                self.game.step(TICKS_A_STEP - 1)
                self.wait()

    def click(self, x, y):
        self.send("send_input", pressed=["point"], released=["point"], at=[x + 0.5, y + 0.5])
        self.wait_until(lambda: not self.game.call("is_walking", "player"))
        self.wait(TICKS_A_STEP)

    def press(self, text):
        """The button that begins with this text, in the topmost panel that has one."""
        buttons = [item for item in self.items() if item["type"] == "button"]
        command = [each for each in buttons if each["text"].startswith(text)][-1]["command"]
        assert self.send(command["verb"], **command["args"])["finished"]

    def go_back(self):
        command = self.game.call("get_panels")[-1]["back"]
        assert self.send(command["verb"], **command["args"])["finished"]

    def items(self, panel=None):
        def within(parts):
            for part in parts:
                yield from within(part["items"]) if "items" in part else [part]

        panels = self.game.call("get_panels")
        return list(within(each for each in panels if panel in (None, each["id"])))

    def reads(self, panel):
        return [item["text"] for item in self.items(panel) if item.get("text")]

    def eat(self, food):
        self.tap("satchel")
        self.press(food)
        self.go_back()

    def way_to(self, tile):
        (x, y), (to_x, to_y) = self.tile(), tile
        return WAYS[to_x - x, to_y - y]

    def walk(self, *tile):
        """By the arrow keys, along the path that a click would take."""
        while path := self.game.call("find_path", tile=tile, target="player"):
            self.tap(self.way_to(path[0]))

    def use(self, thing, *standing):
        """Walks up to it, turns to it, and presses the action key."""
        self.walk(*standing)
        self.send("face", tile=self.tile(thing))
        self.tap("interact")

    def tile(self, name="player"):
        return tuple(int(self.game.get(f"{name}.transform.{axis}")) for axis in "xy")

    def has(self, item):
        return self.game.call("count_item", item)

    @property
    def scenes(self):
        return [scene.id for scene in self.game.scenes]

    @property
    def health(self):
        current = self.game.call("get_health")["current"]
        assert [item.get("sprite") for item in self.items("health")].count("heart") == current
        return current

    @property
    def notice(self):
        return self.notices[-1].data["key"]

    @property
    def objectives_done(self):
        (quest,) = self.game.call("get_quests")
        return [each["id"] for each in quest["objectives"] if each["done"]]


def begin(player, play="Play", skip="Skip"):
    assert player.scenes == ["title"]
    player.press(play)
    player.arrive_in("intro")
    player.press(skip)
    player.arrive_in("courtyard")


def watch_the_intro(player):
    progress = player.game.watch("assets-progress")
    assert player.scenes == ["title"]
    player.press("Play")
    assert player.scenes[-1] == "loading"
    assert player.items("loading")[-1]["type"] == "progress"
    player.arrive_in("intro")
    files = ["backgrounds/storm.png", "sprites/rain.png"]
    size = sum((KEEP / "content/assets" / file).stat().st_size for file in files)
    assert progress[-1].data == {"scene": "intro", "loaded": size, "total": size}
    for caption in ["The storm came", "Then the beacon", "You are Wren"]:
        player.wait_until(lambda caption=caption: player.reads("intro")[0].startswith(caption))
    player.arrive_in("courtyard")
    assert (player.notice, player.reads("quest")) == ("story.arrival", ["Speak to Maud"])
    assert player.game.get("quests.beacon.status") == "active"


def find_both_doors_shut(player):
    player.use("gate", 9, 2)
    player.wait()
    assert (player.scenes, player.notice) == (["courtyard"], "gate.barred")
    assert player.refusals.pop().data["code"] == "cancelled"
    player.use("cellar-door", 17, 2)
    assert player.notice == "door.locked"
    player.tap("up")
    assert (player.tile(), player.refusals.pop().data["code"]) == ((17, 2), "blocked")


def look_in_the_satchel(player):
    def guard_moves_within(ticks):
        places = set()
        for _ in range(ticks):
            places.add(player.tile("guard"))
            player.wait()
        return len(places) > 1

    player.wait_until(lambda: player.game.call("is_walking", "guard"))
    player.tap("satchel")
    stack = [(scene.id, scene.visible, scene.paused) for scene in player.game.scenes]
    assert stack == [("courtyard", True, True), ("satchel", True, False)]
    assert player.reads("satchel")[:2] == ["Tinderbox (1)", "The dark beacon"]
    with pytest.raises(kithost.Refused, match="disabled"):
        player.press("Tinderbox")
    assert not guard_moves_within(45)
    tile = player.tile()
    player.tap("down", "pause")
    assert (player.tile(), player.scenes) == (tile, ["courtyard", "satchel"])
    player.press("Back")
    assert guard_moves_within(45)


def talk_to_maud(player):
    player.use("maud", 7, 7)
    assert player.game.call("get_panels")[-1]["title"] == "Maud"
    assert player.items("dialogue")[0]["sprite"] == "lamplighter-face"
    player.press("Tell me what to do")
    player.press("Continue")
    player.press("What is in the keep?")
    assert "bells" in player.reads("dialogue")[0]
    player.tap("right")
    assert player.tile() == (7, 7)
    player.go_back()
    player.tap("right")
    assert (player.tile(), player.reads("dialogue")) == ((8, 7), [])
    assert "tinderbox" in player.objectives_done


def get_the_key(player):
    player.use("goose", 13, 7)
    assert (player.notice, player.health) == ("goose.pecks", 5)
    with pytest.raises(kithost.Refused, match="no-path"):
        player.send("player_intent", action="move", tile=[14, 5])
    player.use("apple-tree", 3, 5)
    player.use("goose", 13, 7)
    assert not player.has("apple")
    player.tap("up")
    player.wait_until(lambda: player.tile("goose")[0] < 13)
    player.use("key", 16, 7)
    assert player.has("key")
    assert "key" in player.objectives_done


def go_down(player):
    player.walk(17, 2)
    player.tap("up")
    player.arrive_in("cellar")


def unlock_the_cellar(player):
    player.use("cellar-door", 17, 2)
    assert player.game.get("cellar-door.open")
    assert not player.has("key")
    go_down(player)


def cross_the_spikes(player, direction, *spikes):
    health = player.health
    for each in spikes:
        for clip in ("up", "down"):
            path = f"{each}-spikes.clip"
            player.wait_until(lambda path=path, clip=clip: player.game.get(path) == clip)
        player.tap(direction, direction)
    assert player.health == health


def die_and_go_on(player):
    player.walk(5, 6)
    cross_the_spikes(player, "right", "first", "second", "third")
    player.use("coffer", 8, 2)
    assert player.notices[-1].data["text"] == "Into your satchel: Pearl (1)"
    player.walk(11, 9)
    player.tap("left")
    assert (player.notice, player.health) == ("cellar.darts", 3)
    player.tap("right", "left", "right", "left")
    assert (player.health, player.scenes) == (0, ["cellar", "fallen"])
    assert player.game.get("player.spriteRef") == "apprentice-fallen"
    player.tap("satchel", "pause")
    assert player.scenes == ["cellar", "fallen"]
    player.press("Get up")
    player.arrive_in("courtyard")
    assert (player.health, player.tile(), player.has("pearl")) == (6, (7, 7), 1)
    with pytest.raises(kithost.Error, match="no-such-path"):
        player.game.get("player.spriteRef")
    player.use("pond-pearl", 1, 9)
    go_down(player)


def fetch_the_oil(player):
    player.use("larder", 2, 10)
    assert player.notices[-1].data["text"] == "Into your satchel: Bread (2)"
    player.tap("interact")
    assert (player.notice, player.has("bread")) == ("chest.empty", 2)
    player.walk(5, 6)
    player.tap("right")
    player.wait_until(lambda: player.health < 6)
    assert (player.notice, player.health) == ("cellar.spikes", 4)
    player.tap("right")
    player.eat("Bread")
    assert (player.health, player.has("bread")) == (6, 1)
    cross_the_spikes(player, "right", "second", "third")
    assert not player.game.call("is_walkable", [13, 6])
    player.walk(11, 10)
    player.walk(7, 10)
    player.use("lever", 7, 10)
    player.walk(11, 10)
    assert player.game.call("get_machine_state", "story") == "gathering"
    assert player.reads("quest") == ["Fetch oil from the cellar"]
    player.use("oil", 16, 6)
    assert player.game.call("get_machine_state", "story") == "climbing"
    assert player.reads("quest") == ["Open the lamp room"]
    player.walk(11, 6)
    cross_the_spikes(player, "left", "third", "second", "first")
    player.walk(5, 2)
    player.tap("up")
    player.arrive_in("courtyard")
    assert player.tile() == (17, 2)


def light_the_beacon(player):
    player.walk(9, 2)
    player.tap("up")
    player.arrive_in("keep")
    player.use("plaque", 8, 9)
    assert player.reads("dialogue")[0].startswith("First the sun")
    player.press("Continue")
    player.use("hall-pearl", 17, 10)
    player.use("sun-bell", 15, 5)
    player.use("moon-bell", 4, 5)
    assert player.notice == "bells.wrong"
    player.walk(8, 6)
    health = player.health
    player.wait_until(lambda: player.notice == "ghost.chill")
    assert player.health == health - 2
    player.eat("Bread")
    player.use("sun-bell", 15, 5)
    player.use("star-bell", 3, 10)
    assert player.game.get("lamp-gate.solid")
    player.use("moon-bell", 4, 5)
    assert player.reads("quest") == ["Light the beacon"]
    player.use("beacon", 9, 3)
    assert player.objectives_done == ["tinderbox", "key", "oil", "bells", "light", "pearls"]
    assert player.game.get("quests.beacon.status") == "completed"


def watch_the_credits(player):
    ends = player.game.watch("game-end")
    player.arrive_in("credits")
    assert [end.data["outcome"] for end in ends] == ["won"]
    assert "Pearls found: 3 of 3. Buckets of water: 1." in player.reads("credits")
    player.press("Back to the title")
    player.arrive_in("title")
    assert (player.game.get("quests.beacon.status"), player.has("pearl")) == ("inactive", 0)


def play_to_the_end(player):
    untouched = player.game.hash()
    watch_the_intro(player)
    find_both_doors_shut(player)
    talk_to_maud(player)
    look_in_the_satchel(player)
    get_the_key(player)
    unlock_the_cellar(player)
    die_and_go_on(player)
    fetch_the_oil(player)
    light_the_beacon(player)
    watch_the_credits(player)
    assert player.game.hash() == untouched, "the next game starts afresh"
    assert not player.refusals
    return player


@pytest.fixture(autouse=True)
def new_user(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def test_check_finds_nothing():
    done = subprocess.run([COMMAND, "check", KEEP, "--json"], capture_output=True, check=True)
    assert json.loads(done.stdout)["diagnostics"] == []


def test_it_is_played_to_the_end_and_replayed(open_game, tmp_path, caplog):
    game = open_game(KEEP, record=tmp_path / "keep.replay")
    player = play_to_the_end(Player(game))
    assert " ".join(event.data["scene"] for event in player.entered) == (
        "loading intro loading courtyard satchel loading cellar fallen loading courtyard "
        "loading cellar satchel loading courtyard loading keep satchel loading credits title"
    )
    assert not caplog.records
    game.close()
    assert kithost.replay(KEEP, tmp_path / "keep.replay").game.hash() == player.hashes[-1]


def test_saving_and_loading_at_every_moment_changes_nothing(open_game):
    straight = play_to_the_end(Player(open_game(KEEP, record=False)))
    game = open_game(KEEP, record=False)
    # Each of some two thousand saves is synced, which on a disk would take most of the time.
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=memory) as folder:
        interrupted = play_to_the_end(Player(game, lambda: save_and_load(game, Path(folder))))
    assert interrupted.hashes == straight.hashes


def test_oil_alone_does_not_open_the_keep(open_game):
    player = Player(open_game(KEEP))
    begin(player)
    get_the_key(player)
    unlock_the_cellar(player)
    player.walk(5, 6)
    cross_the_spikes(player, "right", "first", "second", "third")
    player.walk(11, 10)
    player.use("lever", 7, 10)
    player.walk(11, 10)
    player.use("oil", 16, 6)
    player.walk(11, 6)
    cross_the_spikes(player, "left", "third", "second", "first")
    player.walk(5, 2)
    player.tap("up")
    player.arrive_in("courtyard")
    player.use("gate", 9, 2)
    assert (player.scenes, player.notice) == (["courtyard"], "gate.barred")
    talk_to_maud(player)
    player.use("gate", 9, 2)
    player.arrive_in("keep")


def test_settings_are_the_users_and_not_the_worlds(open_game):
    player = Player(open_game(KEEP))
    player.press("Settings")
    before = player.game.hash()
    player.press("Français")
    player.press("Sans le son")
    assert player.game.hash() == before
    chosen = [item["text"] for item in player.items("settings") if item.get("selected")]
    assert (chosen, player.game.call("get_volume")) == (["Français", "Sans le son"], 0)
    player.press("Retour")
    begin(player, "Jouer", "Passer")
    assert player.notices[-1].data["text"].startswith("La vieille Maud")


def test_the_pause_menu_saves_and_asks_for_the_list(open_game, tmp_path):
    copy = shutil.copytree(KEEP, tmp_path / "keep", ignore=shutil.ignore_patterns("saved"))
    player = Player(open_game(copy, slots=True))
    begin(player)
    talk_to_maud(player)
    player.tap("pause")
    player.press("Save")
    player.tap("right", "pause")
    asked = player.game.watch("saves-requested")
    player.press("Load")
    assert len(asked) == 1

    later = Player(open_game(copy, slots=True))
    title = later.game.call("get_text", "places.courtyard")
    assert later.game.call("get_save")["label"] == title
    later.game.call("load_game")
    assert (later.scenes, later.tile(), later.has("tinderbox")) == (["courtyard"], (8, 7), 1)


def test_pause_opens_and_closes_only_its_own_menu(open_game):
    player = Player(open_game(KEEP))
    player.tap("pause")
    begin(player)
    player.tap("pause")
    player.press("Settings")
    player.tap("pause")
    assert player.scenes == ["courtyard", "pause", "settings"]
    player.go_back()
    player.tap("pause")
    assert player.scenes == ["courtyard"]


def test_a_pointer_walks_talks_and_opens_the_menus(open_game):
    player = Player(open_game(KEEP))
    begin(player)
    player.send("send_input", pressed=["point"], released=["point"], at=[7.5, 6.5])
    player.wait_until(lambda: player.reads("dialogue"))
    player.go_back()
    for scene in ["satchel", "pause"]:
        player.press(f"{{input:{scene}}}")
        assert player.scenes == ["courtyard", scene]
        player.go_back()


def test_the_goose_leaves_however_long_the_player_is_in_her_way(open_game):
    player = Player(open_game(KEEP))
    begin(player)
    player.use("apple-tree", 3, 5)
    player.use("goose", 13, 7)
    player.wait(400)
    assert player.tile("goose") == (14, 7)
    player.tap("up")
    player.wait_until(lambda: player.tile("goose") == (6, 10))


@pytest.mark.parametrize("beside", [(16, 2), (17, 2), (18, 2), (13, 3)])
def test_one_click_unlocks_the_cellar_door_and_the_next_goes_down(open_game, beside):
    player = Player(open_game(KEEP, record=False))
    begin(player)
    player.game.call("give_item", "key")
    player.click(*beside)
    player.click(17, 1)
    assert (player.scenes, player.notice) == (["courtyard"], "door.unlocked")
    player.click(*beside)
    player.click(17, 1)
    player.arrive_in("cellar")


def test_a_raised_gate_in_an_older_save_is_a_doorway(open_game, tmp_path):
    old = shutil.copytree(KEEP, tmp_path / "keep", ignore=shutil.ignore_patterns("migrations.*"))
    manifest = (old / "game.yaml").read_text()
    (old / "game.yaml").write_text(re.sub("version: .*", "version: 1.0.0", manifest))
    player = Player(open_game(old))
    begin(player)
    for item in ("tinderbox", "oil"):
        player.game.call("give_item", item)
    player.game.call("set_solid", target="gate")
    player.game.save(tmp_path / "old.save")

    player = Player(open_game(KEEP))
    player.game.load(tmp_path / "old.save")
    player.walk(9, 2)
    player.tap("up")
    player.arrive_in("keep")


def test_a_flood_of_presses_is_no_faster_than_a_held_key(open_game):
    player = Player(open_game(KEEP))
    begin(player)
    for _ in range(3 * TICKS_A_STEP):
        for _ in range(3):
            player.send("send_input", pressed=["up"], released=["up"])
        player.wait()
    assert player.tile() == (9, 7)


def test_a_pointer_that_follows_the_quest_log_wins(open_game):
    player = Player(open_game(KEEP, record=False))

    def use(*things):
        for thing in things:
            player.click(*player.tile(thing))

    def speak_to_maud():
        use("maud")
        player.press("Tell me what to do")
        player.press("Continue")
        player.press("Where is the key?")
        assert "goose" in player.reads("dialogue")[0]
        player.go_back()

    def find_the_key():
        use("apple-tree", "goose")
        player.click(12, 5)
        player.wait_until(lambda: player.tile("goose")[0] < 13)
        use("key")

    def fetch_oil():
        use("cellar-door", "cellar-door")
        player.arrive_in("cellar")
        player.click(5, 6)
        cross_the_spikes(player, "right", "first", "second", "third")
        for tile in (11, 10), (7, 10), player.tile("lever"), (11, 10):
            player.click(*tile)
        use("oil")

    def open_the_lamp_room():
        player.click(11, 6)
        cross_the_spikes(player, "left", "third", "second", "first")
        player.click(5, 1)
        player.arrive_in("courtyard")
        use("gate")
        player.arrive_in("keep")
        use("sun-bell", "star-bell", "moon-bell")

    def light_it():
        player.click(9, 5)
        use("lamp-gate")
        assert player.tile() == player.tile("lamp-gate")
        use("beacon")

    errands = {
        "Speak to Maud": speak_to_maud,
        "Find the cellar key": find_the_key,
        "Fetch oil from the cellar": fetch_oil,
        "Open the lamp room": open_the_lamp_room,
        "Light the beacon": light_it,
    }
    begin(player)
    while log := player.reads("quest"):
        errands.pop(*log)()
    player.arrive_in("credits")
    assert not errands


def test_the_pause_menu_leads_to_the_title(open_game):
    player = Player(open_game(KEEP))
    begin(player)
    talk_to_maud(player)
    player.tap("pause")
    assert "not saved" in str(player.items("pause")[-1]["confirm"])
    player.press("Back to the title")
    assert (player.scenes, player.has("tinderbox")) == (["title"], 0)
