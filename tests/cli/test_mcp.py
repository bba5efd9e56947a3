"""`kithost mcp` with bad input, and each tool's edges. tests/mcp has the official clients."""

import contextlib
import json
import re
import shutil
import socket
from types import SimpleNamespace

import pytest
from mcp_support import STATELESS, Client
from play_support import PATIENCE, Viewport
from save_support import codes

HALL = """\
# The first room.
next: cellar  # Down the stairs.
instances:
  # It creaks.
  - {id: door, archetype: door, at: [1, 0]}  # Oak.
  # For later.
  - id: chest
    at: [2, 0]  # By the wall.
"""
FILES = {
    "game.yaml": "id: tower\nkits:\n  game.engine: {config: {sceneFlow: {start: hall}}}\n"
    "  chance: {}  # For the dice.\n",
    "content/world.yaml": "vars: {story: {keys: 0}}\ninstances: [{id: player, at: [0, 0]}]\n",
    "content/archetypes/door.yaml": "tags: [wooden]\n",
    "content/scenes/hall.yaml": HALL,
    "content/scenes/cellar.yaml": "",
    "content/scripts/door.yaml": "on: door\nrules:\n  - when: {interact: self}\n"
    "    if: [{var: story.keys, gte: 1}]\n    then: [{notify: It opens.}]\n",
}


@pytest.fixture
def game(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "tower" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tower" / name).write_text(text)
    return tmp_path / "tower"


@pytest.fixture
def start(kithost, game, tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda *options: stack.enter_context(
            Client([kithost.path, "mcp", game, *options], tmp_path / "log")
        )


@pytest.fixture
def client(start):
    return start()


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def value_at(client, path):
    return client("get_path", path=path)["value"]


def test_a_bad_message_gets_the_protocols_error_and_the_server_goes_on(client):
    def call(**params):
        return client.request("tools/call", **params) | {"id": "a"}

    huge = b'"params": {"id": 1, "text": "\\"}' + b"x" * 2**21 + b'"}'
    old = STATELESS | {"io.modelcontextprotocol/protocolVersion": "1999-01-01"}
    for line, id, code in [
        (b"{\n", None, -32700),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "\xff"}\n', None, -32700),
        (b'{"jsonrpc": "2.0", "id": 1, "method":}\n', None, -32700),
        (call(name="\ud83d"), "a", -32700),
        (b"\x00\n", None, -32700),
        (b"[" * 100_000 + b"\n", None, -32600),
        (b'{"jsonrpc": "2.0", "method": "ping", ' + huge + b', "id": "big"}\n', "big", -32600),
        (b'{"id": 7, "jsonrpc": "2.0", "method": "ping", ' + huge + b"}\n", 7, -32600),
        ([call(name="step")], None, -32600),
        (3, None, -32600),
        ({"id": 1, "method": "ping"}, 1, -32600),
        ({"jsonrpc": "2.0", "id": 1}, 1, -32600),
        ({"jsonrpc": "2.0", "id": None, "method": "ping"}, None, -32600),
        ({"jsonrpc": "2.0", "id": 1, "method": "tools/lst"}, 1, -32601),
        ({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, 1, -32602),
        ({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": []}, 1, -32602),
        (call(name="step", _meta=old), "a", -32022),
        (call(name="stpe"), "a", -32602),
        (call(name=5), "a", -32602),
        (call(name="step", arguments=[1]), "a", -32602),
        (client.request("tools/list", cursor="-1") | {"id": 0}, 0, -32602),
        (client.request("resources/read", uri="file:///game.yaml") | {"id": 0}, 0, -32602),
        (client.request("ping") | {"id": 0}, 0, -32601),
    ]:
        answer = client.answer(line)
        assert (answer.get("id"), answer["error"]["code"]) == (id, code), str(line)[:80]
    client.send(b'\n \r\n{"jsonrpc": "2.0", "method": "notifications/unknown"}\r\n')
    client.send({"jsonrpc": "2.0", "id": 1, "result": {}})
    assert client("step")["tick"] == 1
    client.send(b'{"jsonrpc": "2.0", "id": "last", "method": "ping"}')
    assert client.end() == [{"jsonrpc": "2.0", "id": "last", "result": {}}]


@pytest.mark.parametrize(
    ("asked", "agreed"), [("2025-06-18", "2025-06-18"), ("2024-11-05", "2025-11-25")]
)
def test_a_handshake_chooses_the_older_forms(client, asked, agreed):
    result = client.ask("initialize", protocolVersion=asked, _meta={})["result"]
    assert result["protocolVersion"] == agreed
    assert set(client.ask("tools/list", _meta={})["result"]) == {"tools"}
    assert client.ask("resources/read", uri="x://y", _meta={})["error"]["code"] == -32002
    assert ("id" in client.answer(b"nonsense\n")) == (agreed == "2025-06-18")


def test_a_subscription_gets_only_what_it_asked_for_until_it_ends(client):
    for id in ("kept", "dropped"):
        wanted = {"promptsListChanged": True, "resourceSubscriptions": ["world://state"]}
        client.send(client.request("subscriptions/listen", notifications=wanted) | {"id": id})
        assert client.read()["params"]["notifications"] == {"promptsListChanged": True}
    cancel = {"method": "notifications/cancelled", "params": {"requestId": "dropped"}}
    client.send({"jsonrpc": "2.0"} | cancel)
    client("add_kit", kit="dialogue")
    (heard,) = client.notifications
    assert heard["method"] == "notifications/prompts/list_changed"
    assert heard["params"]["_meta"] == {"io.modelcontextprotocol/subscriptionId": "kept"}
    assert [each["id"] for each in client.end()] == ["kept"]


def test_stdout_has_only_the_protocol_when_a_kit_prints(start, fixture_kits):
    client = start("--kit-path", fixture_kits / "load_printer", "--json")
    client("add_kit", kit="load_printer")
    client("step", ticks=3)
    assert client.end() == []
    assert "printer: tick 2" in client.log.read_text()


def test_bad_arguments_fail_the_call_with_a_hint(client):
    (fault,) = client.attempt("step", tick=3)["diagnostics"]
    assert (fault["code"], fault["hint"]) == ("unknown-key", 'did you mean "ticks"?')
    assert client("step", ticks=None, until=None)["tick"] == 1
    for code, tool, arguments in [
        ("out-of-range", "step", {"ticks": -1}),
        ("unknown-event", "step", {"until": "dawn"}),
        ("missing-key", "read_content", {"kind": "scene"}),
        ("unknown-document", "read_content", {"kind": "scene", "id": "hal"}),
        ("unknown-content", "list_content", {"kind": "scenes"}),
        ("missing-kit", "add_kit", {"kit": "../tower"}),
        ("out-of-range", "configure_kit", {"kit": "game.engine", "config": {"tick": {"hz": 0}}}),
        ("unknown-key", "scenes", {"action": "link", "id": "hall", "next": "", "title": "x"}),
        ("unknown-topic", "read_manual", {"topic": "../../LICENSE"}),
        ("unknown-verb", "call_verb", {"verb": "dance"}),
        ("not-for-players", "call_verb", {"verb": "next_scene", "asPlayer": True}),
        ("no-such-path", "get_path", {"path": "door.opne"}),
        ("bad-value", "set_path", {"path": "door.solid", "value": "very"}),
        ("unknown-component", "query_entities", {"components": ["wings"]}),
        ("bad-name", "save_world", {"slot": "../escape"}),
        ("empty-slot", "restore_world", {"slot": "none"}),
        ("cannot-rewind", "restore_world", {"tick": 99}),
        ("bad-value", "restore_world", {}),
        ("missing-kit", "show_map", {}),
        ("bad-cursor", "list_verbs", {"cursor": "1:2/3"}),
    ]:
        assert client.refusal(tool, **arguments) == [code], tool


def test_an_update_keeps_comments_and_reaches_the_running_world(client, game):
    client("step", ticks=5)
    client("set_path", path="story.keys", value=2)
    door, chest = {"id": "door", "archetype": "door", "at": [1, 0]}, {"id": "chest", "at": [3, 0]}
    merge = {"title": "Hall", "instances": [{"id": "rug"}, door, chest]}
    assert client("update_content", kind="scene", id="hall", merge=merge)["world"] == "reloaded"
    client("update_content", kind="scene", id="hall", set={"instances.1.at.1": 4, "title": None})
    text = (game / "content/scenes/hall.yaml").read_text()
    assert re.findall("#.*", text) == re.findall("#.*", HALL)
    assert "  # It creaks.\n  - {id: door, archetype: door, at: [1, 4]}  # Oak.\n" in text
    assert client("read_content", kind="scene", id="hall")["text"] == text
    assert client.resource("content://scene/hall") == text
    assert [value_at(client, path) for path in ("chest.transform.x", "story.keys")] == [3, 2]

    whole = client("update_content", kind="scene", id="hall", text=text.replace("# Oak.", ""))
    assert codes(whole) == ["lost-comment"]
    configured = client("configure_kit", kit="game.engine", config={"tick": {"hz": 60}})
    assert configured["config"]["tick"] == {"hz": 60}
    assert "# For the dice." in (game / "game.yaml").read_text()
    assert client("call_verb", verb="get_tick_rate")["result"] == 60


CRATES = """\
instances:
  # North.
  - {archetype: door, at: [1, 0]}  # One.
  # South.
  - archetype: door  # Two.
    at: [5, 7]
"""


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("changed", [0, 1])
def test_a_merge_that_adds_one_item_and_changes_another_keeps_comments_with_their_items(
    client, game, place, changed
):
    file = game / "content/scenes/cellar.yaml"
    file.write_text(CRATES)
    items = [{"archetype": "door", "at": [1, 0]}, {"archetype": "door", "at": [5, 7]}]
    items[changed]["at"][1] = 9
    items.insert(place, {"archetype": "door", "at": [20, 20]})
    assert (
        codes(client("update_content", kind="scene", id="cellar", merge={"instances": items})) == []
    )
    expected = CRATES.replace(*[("[1, 0]", "[1, 9]"), ("[5, 7]", "[5, 9]")][changed])
    lines = expected.splitlines(keepends=True)
    lines.insert([1, 3, 6][place], "  - {archetype: door, at: [20, 20]}\n")
    assert file.read_text() == "".join(lines)


def test_a_renamed_item_keeps_its_comments_and_a_removed_one_warns_of_them(client, game):
    (game / "content/scripts/door.yaml").unlink()
    gate = {"id": "gate", "archetype": "door", "at": [1, 0]}
    answer = client(
        "update_content", kind="scene", id="hall", merge={"instances": [{"id": "rug"}, gate]}
    )
    text = (game / "content/scenes/hall.yaml").read_text()
    assert "  # It creaks.\n  - {id: gate, archetype: door, at: [1, 0]}  # Oak.\n" in text
    assert codes(answer) == ["lost-comment"]
    assert "# By the wall." in answer["diagnostics"][0]["message"]


def test_a_list_in_a_config_keeps_its_comments(client, game):
    start = FILES["game.yaml"] + "  calendar:\n    config:\n      seasons:\n"
    (game / "game.yaml").write_text(start + "        - wet  # Long.\n        - dry  # Short.\n")
    client("configure_kit", kit="calendar", config={"seasons": ["cold", "wetter", "dry"]})
    items = "        - cold\n        - wetter  # Long.\n        - dry  # Short.\n"
    assert (game / "game.yaml").read_text() == start + items


def test_no_save_replaces_the_player_s_unless_save_world_names_it(kithost, start, game):
    for slot in ("quick", "auto"):
        kithost("run", game, "--ticks", 50, "--save", slot)
    players = files_in(game / "saved")
    (game / "content/scripts/saver.yaml").write_text(
        "rules: [{when: {event: bell}, then: [{save_game: auto}]}]"
    )
    (game / "content/events.yaml").write_text("bell: {}")
    client = start()
    client("call_verb", verb="load_game")
    assert client("step", ticks=10)["tick"] == 60
    assert client("save_world")["file"] == str(game / "saved/mcp-quick.save")
    client("step", ticks=1)
    client("call_verb", verb="save_game")
    client("call_verb", verb="save_game", args={"slot": "mine"})
    client("step", ticks=9)
    client("call_verb", verb="emit", args={"event": "bell"})
    client("call_verb", verb="load_game")
    assert client("step", ticks=0)["tick"] == 61
    assert players.items() <= files_in(game / "saved").items()
    assert client("restore_world", slot="mcp-auto")["tick"] == 70
    assert [client("restore_world", slot=each)["tick"] for each in ("quick", "mine")] == [50, 61]


def test_save_world_replaces_no_file_of_another_kind(client, game):
    (game / "saved").mkdir()
    (game / "saved/notes.save").write_text("mine")
    assert client.refusal("save_world", slot="notes") == ["would-lose-files"]
    assert (game / "saved/notes.save").read_text() == "mine"


def test_a_refused_edit_writes_nothing_here_or_elsewhere(client, game, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/far.yaml").write_text("{}")
    (game / "content/scenes/far.yaml").symlink_to(tmp_path / "outside/far.yaml")
    (game / "content/quests").symlink_to(tmp_path / "outside/quests", target_is_directory=True)
    (tmp_path / "outside/quests").mkdir()
    before = files_in(game) | files_in(tmp_path / "outside")
    for id in ("../../game", str(tmp_path / "x"), "", ".hidden", "a\0b"):
        assert client.refusal("create_content", kind="scene", id=id, text="") == ["bad-name"]
    for code, tool, arguments in [
        ("duplicate-id", "create_content", {"kind": "scene", "id": "Hall", "text": ""}),
        ("bad-name", "create_content", {"kind": "scene", "id": "a", "text": "id: b"}),
        ("syntax", "create_content", {"kind": "scene", "id": "a", "text": "a: [1"}),
        ("bad-path", "create_content", {"kind": "quest", "id": "a", "value": {"title": "A"}}),
        ("bad-path", "update_content", {"kind": "scene", "id": "far", "merge": {"title": "A"}}),
        ("bad-path", "scenes", {"action": "link", "id": "far", "next": "hall"}),
        ("dangling-reference", "scenes", {"action": "link", "id": "hall", "next": "attic"}),
        ("wrong-type", "update_content", {"kind": "scene", "id": "hall", "set": {"title": []}}),
    ]:
        assert client.refusal(tool, **arguments) == [code], arguments
    assert files_in(game) | files_in(tmp_path / "outside") == before


def test_deleting_what_is_referred_to_names_the_referrers(client, game):
    refused = client.attempt("delete_content", kind="archetype", id="door")
    assert [(each["code"], each["file"], each.get("line")) for each in refused["diagnostics"]] == [
        ("still-referred", f"{game}/content/archetypes/door.yaml", None),
        ("dangling-reference", f"{game}/content/scenes/hall.yaml", 5),
    ]
    client("update_content", kind="scene", id="hall", set={"instances.0.archetype": None})
    assert client("delete_content", kind="archetype", id="door")["text"] == "tags: [wooden]\n"
    assert client("list_content", kind="archetype")["ids"] == []
    assert not (game / "content/archetypes/door.yaml").exists()


def test_a_document_is_also_kept_by_a_rule_a_warning_or_a_shared_id(client):
    client("add_kit", kit="farming")
    for kind, id, text in [
        ("map", "hall", "size: [3, 3]"),
        ("map", "spare", "size: [3, 3]"),
        ("item", "kale", ""),
        ("item", "coin", ""),
        ("crop", "kale", "stages: [1]"),
        ("script", "pay", "rules: [{then: [{give_item: coin}]}]"),
    ]:
        client("create_content", kind=kind, id=id, text=text)
    for kind, id, referrer in [
        ("map", "hall", "scenes/hall.yaml"),
        ("item", "kale", "crops/kale.yaml"),
        ("item", "coin", "scripts/pay.yaml"),
    ]:
        refusal, fault = client.attempt("delete_content", kind=kind, id=id)["diagnostics"]
        assert (refusal["code"], fault["file"].endswith(referrer)) == ("still-referred", True)
    client("update_content", kind="scene", id="hall", merge={"map": "spare"})
    client("delete_content", kind="map", id="hall")


def test_a_broken_game_is_served_so_that_it_can_be_mended(start, game):
    cellar = game / "content/scenes/cellar.yaml"
    cellar.write_text("titel: [")
    client = start()
    assert client.refusal("step") == ["no-world", "syntax"]
    assert client("read_content", kind="scene", id="cellar")["text"] == "titel: ["
    assert client("update_content", kind="scene", id="cellar", text="")["world"] == "restarted"
    client("step")

    # Files that something else changes are taken up before the next request.
    cellar.write_text("titel: Cellar")
    assert client.refusal("check_game") == ["unknown-key"]
    assert codes(client("step")) == ["stale-world"]
    cellar.write_text("instances: [{id: rat}]")
    assert client("query_entities", name="rat")["total"] == 1
    assert client("step")["tick"] == 3
    (game / "game.yaml").write_text("id: [")
    assert client.refusal("read_content", kind="scene", id="hall") == ["syntax"]


def test_an_edit_gives_only_the_warnings_that_it_brings(client):
    assert codes(client("scenes", action="create", id="attic")) == ["unreached-scene"]
    assert codes(client("create_content", kind="archetype", id="box", value={})) == []
    assert codes(client("check_game")) == ["unreached-scene"]


def test_each_scene_action_edits_the_flow(client, game):
    (game / "content/assets").mkdir()
    (game / "content/assets/hum.ogg").write_bytes(b"OggS" + bytes(40))
    client("scenes", action="create", id="title", role="menu", title="The Tower")
    client("scenes", action="menu", id="title")
    client("scenes", action="link", id="hall", next="")
    client("scenes", action="order", order=["title", "cellar", "hall"])
    client("scenes", action="flow", start="", end="hall")
    client("scenes", action="assets", id="hall", add=["hum.ogg"])
    plan = client("scenes", action="plan")
    assert (plan["start"], plan["menu"], plan["end"]) == ("title", "title", "hall")
    assert [each["id"] for each in client("scenes", action="list")["scenes"]] == plan["order"]
    assert client("scenes", action="assets", id="hall")["scenes"][0]["bytes"] == 44
    assert client("list_content", kind="asset")["ids"] == ["hum.ogg"]
    assert client("step")["scenes"][0]["id"] == "title"


def test_kits_and_verbs_are_listed_and_kits_removed(client):
    def ids(key):
        return [each["id"] for each in client("list_kits")[key]]

    assert client("add_kit", kit="movement")["added"] == ["grid", "movement"]
    assert "grid" in set(ids("kits")) - set(ids("available"))
    assert "tile-change" in client("list_kits", kit="grid")["kit"]["events"]
    verbs = client("list_verbs", kit="grid", forPlayers=True)["verbs"]
    assert {each["name"]: each["args"] for each in verbs}["get_tile"] == "tile, scene?"
    assert "no-map" in client("list_verbs", verb="set_tile")["verb"]["refusals"]
    assert client.refusal("remove_kit", kit="grid") == ["kit-needed"]
    assert client("remove_kit", kit="grid", withDependents=True)["removed"] == ["grid", "movement"]
    assert ids("kits") == ["chance", "game.engine"]


def test_a_world_that_a_rule_stopped_comes_back_once_it_is_mended(client):
    loop = "rules: [{when: {event: echo}, then: [{emit: echo}]}]"
    client("create_content", kind="script", id="loop", text=loop)
    client("step", ticks=4)
    assert client.refusal("call_verb", verb="emit", args={"event": "echo"}) == ["event-loop"]
    assert client.refusal("step") == ["world-stopped"]
    assert client("delete_content", kind="script", id="loop")["world"] == "stale"
    assert client("restore_world", tick=4)["tick"] == 4
    assert client("step")["diagnostics"] == []
    assert client.refusal("step", until="echo") == ["unknown-event"]


def test_rules_are_explained_and_their_slips_reported(client):
    assert "note" in client("explain_rules", kind="script", id="door")
    client("call_verb", verb="interact", args={"target": "door"})
    client("step", ticks=2000)
    (why,) = client("explain_rules", kind="script", id="door")["explanations"]
    assert (why["line"], "story.keys" in why["message"]) == (4, True)

    then = [{"set_state": {"story.keys": "=1 / story.keys"}}]
    client("update_content", kind="script", id="door", set={"rules.0.else": then})
    assert codes(client("call_verb", verb="interact", args={"target": "door"})) == ["kit-logged"]


def test_time_goes_back_and_chance_begins_anew(start):
    client = start("--seed", 5)

    def roll():
        return client("call_verb", verb="roll", args={"min": 1, "max": 10**6})["result"]

    first = roll()
    assert list(json.loads(client.resource("rng://state"))["streams"]) == ["chance"]
    third = client("step", ticks=3)["hash"]
    second = roll()
    saved = client("save_world", slot="a")["hash"]
    client("step", ticks=3)
    assert (client("restore_world", tick=3)["hash"], roll()) == (third, second)
    client("step", ticks=9)
    assert client("restore_world", slot="a")["hash"] == saved
    assert client("random_state", reseed=5)["streams"] == {}
    assert (roll(), client("step", ticks=0)["tick"]) == (first, 3)
    assert client("restore_world", restart=True, seed=6)["tick"] == 0
    assert (client("random_state")["seed"], roll() == first) == ("6", False)


def test_the_world_runs_only_when_told(client):
    assert client("step", run=True)["running"]
    while json.loads(client.resource("world://state"))["tick"] < 2:
        pass
    stopped = client("step", run=False)
    client("list_kits")
    assert client("step", ticks=0) == stopped


def test_entities_are_found_and_long_results_come_in_pages(client):
    instances = [{"id": f"n{each}", "set": {"odd": each % 2}} for each in range(1200)]
    client("update_content", kind="scene", id="cellar", merge={"instances": instances})
    found = client("query_entities", where={"instance.tags": "wooden"})["entities"]
    assert [each["name"] for each in found] == ["door"]
    assert json.loads(client.resource("player://state"))["name"] == "player"

    pages = client.pages("query_entities", scene="cellar", where={"odd": 1}, limit=1000)
    assert len(pages) > 2
    assert max(len(json.dumps(page, separators=(",", ":"))) for page in pages) < 26_000
    names = [each["name"] for page in pages for each in page["entities"]]
    assert names == [each["id"] for each in instances[1::2]]

    for value in ("é" * 40_000, {"long": "é" * 40_000}):
        pages = client.pages("set_path", path="story.keys", value=value)
        parts = [page["value"] if "value" in page else page["json"]["value"] for page in pages]
        assert "".join(parts) in (value, json.dumps(value, ensure_ascii=False).replace(" ", ""))
    client("set_path", path="story.keys", value=0)
    client("set_path", path="story.keys", value=1, cursor=pages[0]["nextCursor"])
    assert value_at(client, "story.keys") == 0


def test_read_only_writes_nothing(start, game, tmp_path):
    (game / "content/settings.yaml").write_text("volume: {type: number, default: 1}")
    everything = start().tools()
    before = files_in(game)
    client = start("--read-only", "--tools", "host")
    assert set(everything) - set(client.tools()) == {
        *("create_content", "update_content", "delete_content", "save_world"),
        *("add_kit", "remove_kit", "configure_kit", "write_asset"),
    }
    assert {"host_load_game", "host_save_game"} & set(client.tools()) == {"host_load_game"}
    assert client.refusal("scenes", action="create", id="attic") == ["not-allowed"]
    assert client.refusal("call_verb", verb="save_game") == ["not-allowed"]
    client("call_verb", verb="set_setting", args={"volume": 0.5})
    assert client("scenes", action="plan")["links"][0]["to"] == "cellar"
    client.end()
    assert files_in(game) == before
    assert not (tmp_path / "config").exists()


def test_a_strangers_kit_brings_its_own_tools_content_prompt_and_manual(start, game, fixture_kits):
    kit = shutil.copytree(fixture_kits / "picky", game / "kits/picky")
    (kit / "README.md").write_text("# Picky\n\nIt complains.\n")
    with (kit / "kit.yaml").open("a") as manifest:
        manifest.write("prompts: {nag: {args: {who: {}}, text: 'Nag ${who}.'}}\n")
    (game / "kits/lore").mkdir()
    (game / "kits/lore/kit.yaml").write_text(
        "{id: lore, version: 1.0.0, content: {tale: {folder: tales, schema: {type: object}}},"
        " extends: {game.engine.scene: {mood: {type: string}}}}"
    )
    client = start("--tools", "picky")
    for id in ("picky", "lore"):
        client("add_kit", kit=id)
    client("create_content", kind="tale", id="the ünder 100%", value={"by": "nobody"})
    uris = [each["uri"] for each in client.ask("resources/list")["result"]["resources"]]
    assert client.resource(next(uri for uri in uris if "content://tale" in uri)) == "by: nobody\n"
    assert client("get_schema", kind="scene")["schema"]["properties"]["mood"] == {"type": "string"}
    assert client.refusal("picky_complain") == ["never"]
    assert client.refusal("picky_arrange", plan={"rows": []})[0] == "missing-key"
    prompt = client.ask("prompts/get", name="nag", arguments={"who": "${who}"})["result"]
    text, manual = (each["content"] for each in prompt["messages"])
    assert (text["text"], manual["resource"]["text"]) == (
        "Nag ${who}.",
        "# Picky\n\nIt complains.\n",
    )


def test_a_plugins_documents_are_read_but_neither_changed_nor_broken(start, game):
    plugin = game / "plugins/attic"
    (plugin / "content/scenes").mkdir(parents=True)
    (plugin / "kit.yaml").write_text("{id: attic, version: 1.0.0, requires: {game.engine: '*'}}")
    (plugin / "content/scenes/attic.yaml").write_text("instances: [{archetype: box}]")
    (game / "content/archetypes/box.yaml").write_text("")
    (game / "game.yaml").write_text(FILES["game.yaml"] + "plugins: [attic]\n")
    before = files_in(game)
    client = start()
    attic = {"kind": "scene", "id": "attic"}
    assert client("read_content", **attic)["text"] == "instances: [{archetype: box}]"
    assert client.refusal("update_content", **attic, text="") == ["cannot-edit"]
    assert client.refusal("delete_content", **attic) == ["cannot-edit"]
    assert client.refusal("scenes", action="link", id="attic", next="hall") == ["unknown-scene"]
    assert client.refusal("delete_content", kind="archetype", id="box")[0] == "still-referred"
    assert client.refusal("add_kit", kit="attic") == ["missing-kit"]
    assert files_in(game) == before


def test_a_viewport_watches_the_same_world(start):
    client = start("--ws-port", 0)
    port = int(client("step", ticks=7)["url"].split(":")[2].strip("/"))
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as raw:
        viewport = Viewport(SimpleNamespace(address="127.0.0.1", port=port, socket=lambda: raw))
        assert (viewport.tick, viewport.state["clock"]["running"]) == (7, False)
        assert viewport.refusal("next_scene", tool=True) == "not-inspecting"
        client("set_path", path="player.transform.x", value=9)
        viewport.until(lambda _: viewport.thing("player")["x"] == 9)
        client("update_content", kind="scene", id="hall", set={"instances.1.at": [5, 5]})
        viewport.until(lambda _: viewport.thing("chest")["y"] == 5)
        viewport.call("interact", "door")
        assert client("recent_events", names=["interact"])["events"][0]["tick"] == 7
        client("step", run=True)
        viewport.until(lambda _: viewport.tick > 8)
        client("restore_world", restart=True)
        viewport.until(lambda _: viewport.thing("player")["x"] == 0)


def test_what_cannot_be_served_is_refused_at_once(kithost, game, tmp_path):
    for arguments, words in [
        ([tmp_path / "nothing"], "missing-game"),
        ([game, "--tools", "chance,wether"], 'did you mean "weather"?'),
    ]:
        result = kithost("mcp", *arguments, status=1, input="")
        assert (result.stdout, words in result.stderr) == ("", True)


def test_the_command_has_the_manual(kithost, source_dir):
    topics = [each["topic"] for each in kithost.json("docs")["topics"]]
    assert {path.stem for path in source_dir.glob("docs/*.md")} | {"kits/grid"} <= set(topics)
    assert kithost("docs", "rules").stdout == (source_dir / "docs/rules.md").read_text()
    assert kithost.json("docs", "../kits/grid/README.md")["topic"] == "kits/grid"
    section = kithost("docs", "rules#hooks").stdout
    assert re.findall("^#+ [A-Z].*", section, re.MULTILINE) == ["## Hooks"]
    assert "mcp: " in kithost("docs", "--search", "MCPSERVERS").stdout
    assert 'did you mean "rules"?' in kithost("docs", "rulse", status=1).stderr
