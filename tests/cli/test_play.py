"""`kithost play`, through its sockets. Each test waits on what the command sends."""

import contextlib
import json
import os
import pty
import re
import resource
import signal
import subprocess
from urllib.parse import quote

import pytest
import websocket
from play_support import Play
from save_support import codes

MEBIBYTE = 1 << 20
SOUND = bytes(range(256)) * 1000
DOOM = {"verb": "set_path", "args": {"path": "fleet.doomed", "value": True}, "tool": True}

FILES = {
    "game.yaml": """
id: harbour
version: 1.2.3
kits:
  game.engine: {config: {tick: {hz: 60}, sceneFlow: {start: quay, loading: wait}}}
  play_fleet: {}
""",
    "content/scenes/quay.yaml": "instances: [{id: crane, at: [4, 2]}]\nnext: reef",
    "content/scenes/reef.yaml": "assets: [sea/waves.ogg]\nnext: menu",
    "content/scenes/menu.yaml": "stopsTime: true\ninstances: [{id: sign, at: [1, 1]}]",
    "content/scenes/wait.yaml": "role: loading",
    "content/assets/gull é.png": "a gull",
    "content/assets/notes.txt": "no medium",
    "content/assets/sea/waves.ogg": SOUND,
}


@pytest.fixture
def game(tmp_path):
    for name, content in FILES.items():
        path = tmp_path / "harbour" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / "harbour"


@pytest.fixture
def where(game, fixture_kits):
    return [game, "--kit-path", fixture_kits / "play_fleet"]


@pytest.fixture
def start(kithost, where):
    """Starts games. One that its test leaves running must still end in good order."""
    with contextlib.ExitStack() as stack:
        plays = []

        def start(*options):
            command = [kithost.path, "play", *where, "--port", 0, *options]
            plays.append(stack.enter_context(Play(command)))
            return plays[-1]

        yield start
        for play in plays:
            if play.process.returncode is None:
                play.end()


@pytest.fixture
def play(start):
    return start()


@pytest.fixture
def inspector(start):
    return start("--inspect").join()


def shared(state):
    return {key: state[key] for key in state.keys() - {"you", "helm"}}


def test_a_snapshot_shows_a_kit_that_the_host_has_never_heard_of(play):
    viewport = play.join()
    assert {key: viewport.hello[key] for key in ("protocol", "game", "sender", "inspect")} == {
        "protocol": 1,
        "game": {"id": "harbour", "version": "1.2.3", "title": "harbour", "icon": ""},
        "sender": "player-1",
        "inspect": False,
    }
    state = viewport.state
    assert state["clock"] == {"rate": 60, "running": True, "paused": False}
    assert (state["helm"], state["launched"]) == ({"speed": 0, "aboard": True}, 0)
    assert state["things"][str(state["you"]["handle"])] == {"x": 0, "y": 0, "name": "player-1"}
    assert (viewport.thing("crane")["x"], viewport.scenes()) == (4, ["quay"])

    viewport.call("hoist", "red")
    viewport.call("hail", 3)
    assert viewport.thing("player-1")["tint"] == "red"
    assert [(each["role"], each["data"]) for each in viewport.events] == [
        ("notice", {"text": "ooo"})
    ]


def test_a_snapshot_and_its_changes_equal_a_later_snapshot(inspector):
    for count in (3, 20):
        inspector.call("launch", {"count": count, "speed": 0.5}, tool=True)
        inspector.call("steer", count)
        inspector.call("hoist", f'"flag" {count}')
        inspector.until(lambda _: inspector.thing("player-1")["x"] > 10)
        snapshots = inspector.snapshots
        inspector.value("sync")
        inspector.value("control", action="pause")
        inspector.value("sync")
        assert inspector.snapshots == snapshots + 2
        assert inspector.replaced == (inspector.tick, inspector.state)
        inspector.value("control", action="resume")
    assert inspector.state["launched"] == 23


def test_two_viewports_agree_and_each_has_its_own_player(start):
    play = start("--inspect")
    first, second = play.join(), play.join()
    first.call("steer", 1)
    second.call("steer", -1)
    first.until(lambda _: first.thing("player-2")["x"] < -3)
    first.value("control", action="pause")
    second.until(lambda state: state["clock"]["paused"])
    assert (first.tick, shared(first.state)) == (second.tick, shared(second.state))
    assert [each.state["you"]["name"] for each in (first, second)] == ["player-1", "player-2"]
    assert [each.state["helm"]["speed"] for each in (first, second)] == [1, -1]


def test_a_client_that_drops_lets_go_and_frees_its_sender(start):
    play = start("--inspect")
    first, second = play.join(), play.join()
    first.call("steer", 1)
    first.drop()
    boat = first.state["you"]["handle"]
    while second.value("inspect", what="entity", handle=boat)["components"]["crew"]["aboard"]:
        pass
    third = play.join()
    assert (third.sender, third.state["helm"]) == ("player-1", {"speed": 0, "aboard": True})


def test_a_client_chooses_neither_sender_nor_actor_nor_origin(play):
    _, second = play.join(), play.join()
    claims = {"sender": "player-1", "actor": "player-1", "self": "player-1", "origin": "tool"}
    assert second.call("whoami", **claims) == {"sender": "player-2", "actor": "player-2"}
    for verb, args in [
        ("launch", 1),
        ("connect_sender", "x"),
        ("set_path", {}),
        ("save_game", "x"),
    ]:
        assert second.refusal(verb, args, **claims) == "not-for-players"
    assert second.state["launched"] == 0


@pytest.mark.parametrize("how", ["load_game", "new_game", "rewind"])
def test_a_replaced_world_knows_only_the_present_senders(start, how):
    play = start("--inspect")
    first = play.join()
    first.call("steer", 1)
    first.call("save_game", "slot", tool=True)
    first.value("control", action="step")
    tick = first.tick
    second = play.join()
    if how == "rewind":
        first.value("control", action="rewind", tick=tick)
    else:
        first.call(how, "slot" if how == "load_game" else None, tool=True)
    for viewport in (first, second):
        viewport.until(lambda _, viewport=viewport: viewport.snapshots == 2)
        assert viewport.state["helm"] == {"speed": 0, "aboard": True}
        assert viewport.state["you"]["name"] == viewport.sender


@pytest.mark.parametrize("how", ["load_game", "rewind"])
def test_a_key_that_was_held_then_is_not_held_after_going_back(start, game, how):
    (game / "game.yaml").write_text(FILES["game.yaml"] + "  input: {}\n")
    (game / "content/input.yaml").write_text("actions: {row: {keys: KeyR}}")
    viewport = start("--inspect").join()
    viewport.value("control", action="pause")

    def is_held_after(**report):
        viewport.call("send_input", report)
        for _ in range(2):
            viewport.value("control", action="step")
        return viewport.call("is_held", {"action": "row", "sender": viewport.sender}, tool=True)

    assert is_held_after(pressed=["row"])
    viewport.call("save_game", tool=True)
    tick = viewport.value("inspect", what="history")["tick"]
    assert not is_held_after(released=["row"])
    if how == "rewind":
        viewport.value("control", action="rewind", tick=tick)
    else:
        viewport.call("load_game", tool=True)
    assert viewport.tick == tick
    assert not is_held_after()


def test_a_change_of_config_leaves_the_senders_as_they_are(inspector):
    inspector.call("steer", 1)
    patch = {"kit": "game.engine", "config": {"tick": {"hz": 50}}}
    inspector.call("set_config", patch, tool=True)
    assert (inspector.snapshots, inspector.state["clock"]["rate"]) == (2, 50)
    assert inspector.state["helm"]["speed"] == 1


def test_commands_apply_in_order_while_time_is_stopped(start):
    viewport = start("--scene", "menu").join()
    assert (viewport.scenes(), viewport.state["clock"]["running"]) == (["menu"], False)
    for number in range(200):
        viewport.send("command", verb="hail", args=number)
    viewport.call("steer", 1)
    assert [len(each["data"]["text"]) for each in viewport.events] == [*range(200)]
    assert viewport.next("frame") == {"type": "frame", "tick": 0, "events": [], "changes": []}


def test_a_scene_waits_for_its_assets_to_reach_a_viewport(inspector):
    inspector.value("control", action="pause")
    inspector.call("next_scene", tool=True)
    inspector.value("ready", scene="another")
    for _ in range(3):
        inspector.value("control", action="step")
    assert inspector.state["loading"] == {"scene": "reef", "assets": ["sea/waves.ogg"]}
    inspector.value("ready", scene="reef")
    inspector.value("control", action="step")
    assert (inspector.state["loading"], inspector.scenes()) == (None, ["reef"])


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_recorded_play_replays_headless(kithost, where, start, tmp_path, how):
    play = start("--inspect", "--seed", 7, "--record", tmp_path / "play.replay")
    first, second = play.join(), play.join()
    first.call("steer", 1)
    first.call("save_game", "slot", tool=True)
    second.call("hoist", "red")
    first.call("load_game", "slot", tool=True)
    first.call("steer", 1)
    second.drop()
    first.call("next_scene", tool=True)
    first.until(lambda state: state["loading"])
    first.value("ready", scene="reef")
    first.until(lambda _: first.scenes() == ["reef"])
    played = play.end(how)
    replayed = kithost.json("replay", *where, tmp_path / "play.replay")
    assert (played["diagnostics"], replayed["diagnostics"]) == ([], [])
    assert (replayed["tick"], replayed["hash"]) == (played["tick"], played["hash"])
    assert played["tick"] >= first.tick > 0


def test_a_disk_that_is_full_for_a_moment_blocks_no_command_and_spoils_no_recording(
    kithost, where, start, tmp_path
):
    recording = tmp_path / "play.replay"
    play = start("--record", recording)
    viewport = play.join()
    usual = resource.prlimit(play.process.pid, resource.RLIMIT_FSIZE)
    full = recording.stat().st_size + 10  # In the middle of a line.
    resource.prlimit(play.process.pid, resource.RLIMIT_FSIZE, (full, usual[1]))
    viewport.call("steer", 1)
    viewport.until(lambda _: viewport.thing("player-1")["x"] > 1)
    viewport.call("hoist", "red")
    play.wait_for("delayed-recording")
    assert recording.stat().st_size == full
    resource.prlimit(play.process.pid, resource.RLIMIT_FSIZE, usual)
    played = play.end()
    replayed = kithost.json("replay", *where, recording)
    assert (codes(replayed), replayed["hash"]) == ([], played["hash"])


def test_a_second_recorder_on_a_file_is_refused(kithost, where, start, tmp_path):
    recording = tmp_path / "play.replay"
    play = start("--record", recording)
    play.join().call("steer", 1)
    for second in (["run", *where], ["play", *where, "--port", 0]):
        assert kithost.faults(*second, "--record", recording) == [("unwritable-file", None)]
    played = play.end()
    replayed = kithost.json("replay", *where, recording)
    assert (codes(replayed), replayed["hash"]) == ([], played["hash"])


def test_a_play_from_another_scene_replays_too(kithost, where, start, tmp_path):
    play = start("--scene", "reef", "--record", tmp_path / "play.replay")
    viewport = play.join()
    viewport.call("steer", 1)
    viewport.until(lambda _: viewport.thing("player-1")["x"] > 1)
    played = play.end()
    replayed = kithost.json("replay", *where, tmp_path / "play.replay")
    assert (codes(played), codes(replayed)) == ([], ["replay-differs"])
    assert replayed["hash"] == played["hash"]


def test_a_loaded_save_holds_no_one_s_input(start):
    saver = start("--inspect").join()
    saver.call("steer", 1)
    saver.call("hoist", "red")
    saver.value("control", action="step")
    saver.call("save_game", "slot", tool=True)
    viewport = start("--load", "slot").join()
    assert (viewport.thing("player-1")["tint"], viewport.state["helm"]["speed"]) == ("red", 0)


def test_the_inspector_needs_its_option(play):
    viewport = play.join()
    assert viewport.refusal("launch", 1, tool=True) == "not-inspecting"
    assert viewport.ask("inspect", what="globals")["code"] == "not-inspecting"
    assert viewport.ask("control", action="pause")["code"] == "not-inspecting"
    assert (viewport.state["launched"], viewport.state["clock"]["running"]) == (0, True)


def test_the_inspector_reads_and_edits_the_world(inspector):
    def inspect(what, **members):
        return inspector.value("inspect", what=what, **members)

    inspector.value("control", action="pause")
    inspector.call("launch", 250, tool=True)
    assert {"", "quay"} <= {scene["id"] for scene in inspect("scenes")}
    page = inspect("entities", scene="", offset=0)
    rest = inspect("entities", scene="", offset=200)
    assert (len(page["entities"]), len(rest["entities"])) == (200, page["total"] - 200)

    you = inspector.state["you"]["handle"]
    inspector.call("set_path", {"path": "self.boat.y", "value": 9}, tool=True, self=you)
    assert inspect("entity", handle=you)["components"]["boat"]["y"] == 9
    assert (inspector.thing("player-1")["y"], inspect("entity", handle=-1)) == (9, None)
    assert inspect("globals")["kits"]["play_fleet"]["launched"] == 250

    (verb,) = (each for each in inspect("verbs") if each["name"] == "launch")
    assert (verb["kit"], verb["kind"]) == ("play_fleet", "action")
    assert verb["schema"]["required"] == ["count"]

    inspect("systems")
    tick = inspector.tick
    inspector.value("control", action="step")
    assert [each["calls"] for each in inspect("systems") if each["name"] == "drift"] == [1]
    assert inspect("history") == {"earliest": 0, "tick": tick + 1}
    assert inspector.ask("control", action="rewind", tick=tick + 9)["code"] == "cannot-rewind"
    for type, members in [("inspect", {"what": "x"}), ("control", {"action": "rewind"})]:
        assert inspector.ask(type, **members)["code"] == "bad-message"


def test_the_inspector_s_log_is_bounded(inspector):
    for _ in range(1010):
        inspector.send("command", verb="hail", args=1)
    inspector.call("hail", 5000)
    log = inspector.value("inspect", what="events", after=0)
    assert (len(log), log[-2]["data"], log[-1]["data"]) == (1000, {"text": "o"}, None)
    assert inspector.value("inspect", what="events", after=log[-3]["number"]) == log[-2:]


def test_a_kit_that_fails_is_shown_and_a_rewind_mends_it(start):
    play = start("--inspect")
    first = play.join()
    first.send("command", **DOOM)
    assert codes(first.next("diagnostics", source="play")) == ["kit-failed"]
    assert not first.state["clock"]["running"]
    assert first.refusal("steer", 1) == "world-stopped"
    assert "the fleet has sunk" in str(play.join().next("diagnostics", source="play"))

    first.value("control", action="rewind", tick=0)
    first.call("steer", 1)
    first.until(lambda _: first.thing("player-1")["x"] > 1)


def test_a_stopped_world_leaves_a_replay(kithost, where, start):
    play = start("--inspect")
    viewport = play.join()
    viewport.send("command", **DOOM)
    viewport.next("diagnostics")
    viewport.drop()
    assert codes(play.join().next("diagnostics")) == ["kit-failed"]
    ended = play.end(status=1)
    assert codes(ended) == ["kit-failed"]
    assert codes(kithost.json("replay", *where, ended["replay"], status=1)) == ["kit-failed"]


def test_an_edit_shows_at_once_and_so_do_its_faults(start, game):
    play = start("--watch", "--scene", "menu")
    viewport = play.join()
    viewport.call("steer", 1)
    scene = game / "content/scenes/menu.yaml"
    scene.write_text("stopsTime: true\ninstancs: []")
    while not (faults := viewport.next("diagnostics", source="watch")["diagnostics"]):
        pass
    assert [(fault["code"], fault["line"]) for fault in faults] == [("unknown-key", 2)]
    assert play.join().next("diagnostics", source="watch")["diagnostics"] == faults

    (game / "content/assets/tern.png").write_text("a tern")
    scene.write_text("stopsTime: true\ninstances: [{id: sign, at: [5, 1]}]")
    viewport.next("diagnostics", source="watch", diagnostics=[])
    assert (viewport.thing("sign")["x"], viewport.tick) == (5, 0)
    assert viewport.state["helm"]["speed"] == 1
    assert play.get("/assets/tern").body == b"a tern"


def test_a_malformed_message_gets_an_error_and_the_connection_goes_on(play):
    viewport = play.join()
    texts = ["", "{", "[]", "7", '{"type": 1}', '{"type": "x"}', '{"type": "command"}', "[" * 9999]
    for text in [*texts, '{"type": "sync", "id": {}}', json.dumps({"id": "x" * 200})]:
        viewport.socket.send(text)
        assert viewport.next("error")["code"] == "bad-message"
    viewport.socket.send_binary(b'{"type": "sync"}')
    assert viewport.next("error")["code"] == "bad-message"
    viewport.send("command", verb="stear")
    assert '"steer"' in viewport.next("error")["message"]
    assert viewport.refusal("steer", "fast") == "wrong-type"
    assert viewport.refusal("hoist", "x" * 20_000) == "too-large"
    assert viewport.call("whoami")["sender"] == "player-1"


def test_a_message_may_have_a_mebibyte(play):
    viewport = play.join()
    viewport.socket.send('{"type": "sync", "id": 0}'.ljust(MEBIBYTE))
    assert viewport.next("result", id=0)["ok"]
    # Only the header of a longer one, which is enough to be refused.
    viewport.socket.sock.sendall(b"\x81\xff" + (MEBIBYTE + 1).to_bytes(8, "big") + bytes(4))
    while (frame := viewport.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    assert int.from_bytes(frame.data[:2], "big") == 1009


def test_a_client_that_falls_behind_is_passed_over_and_then_starts_afresh(play):
    stalled, other = play.join(), play.join()
    hails = 40
    for _ in range(hails):
        other.call("hail", MEBIBYTE // 2)
    other.call("hoist", "red")
    assert (len(other.events), other.snapshots) == (hails, 1)
    stalled.next("snapshot")
    assert len(stalled.events) < hails / 2
    assert stalled.thing("player-2")["tint"] == "red"
    assert stalled.call("whoami")["sender"] == "player-1"


def test_a_flood_waits_its_turn(play):
    flooder, other = play.join(), play.join()
    frame = websocket.ABNF.create_frame('{"type":"command","verb":"hail","args":1}', 1).format()
    flooder.socket.sock.sendall(frame * 500)
    other.until(lambda _: len(other.events) == 500)
    # Each 32 need a turn of their own, and a turn ends a frame.
    assert len({each["tick"] for each in other.events}) >= 5

    frame = websocket.ABNF.create_frame('{"type":"sync"}', 1).format()
    flooder.socket.sock.sendall(frame * 200)
    flooder.value("sync")
    assert flooder.snapshots < 100


def test_a_sender_may_make_up_only_so_many_names(play):
    first, second = play.join(), play.join()
    names = [f"{number:02}" * 5000 for number in range(30)]
    outcomes = [first.ask("command", verb="hoist", args=name).get("code") for name in names]
    assert outcomes == [None] * 26 + ["too-many-names"] * 4
    first.call("hoist", names[0])
    second.call("hoist", names[-1])


def test_connections_are_bounded_and_silent_ones_time_out(start):
    play = start("--inspect")
    viewports = [play.join() for _ in range(64)]
    assert play.join_status() == 503
    # Meanwhile, a scene that no viewport is ever ready for loads all the same.
    viewports[0].call("next_scene", tool=True)
    silent = [play.socket() for _ in range(200)]
    silent[0].sendall(b"GET / HTTP/1.1\r\nHo")
    with contextlib.suppress(ConnectionError):
        silent[-1].sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert silent[-1].recv(1) == b""
    assert [each.recv(1) for each in silent[:-1]] == [b""] * 199
    assert play.get("/").status == 200
    viewports[0].until(lambda _: viewports[0].scenes() == ["reef"])


def test_the_page_is_served_with_a_strict_policy(play):
    page = play.get("/")
    assert (page.status, page.headers.get_content_type()) == (200, "text/html")
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy
    links = re.findall(r'(?:src|href)="/?([^"]+)"', page.body.decode())
    assert {play.get(f"/{link}").status for link in links} == {200}
    assert (play.get("/", "POST").status, play.get("/ws").status) == (405, 400)
    garbage = play.socket()
    garbage.sendall(b"\x16\x03\x01 no request\r\n\r\n")
    assert garbage.recv(99).startswith(b"HTTP/1.1 400 ")


def test_assets_are_served_by_id_in_ranges_and_revalidated(play, game):
    for id in ("gull é", "gull é.png"):
        image = play.get(f"/assets/{quote(id)}?v=1")
        assert (image.body, image.headers["Content-Type"]) == (b"a gull", "image/png")
    tag, path = image.headers["ETag"], "/assets/gull%20%C3%A9"
    assert "no-cache" in image.headers["Cache-Control"]
    assert play.get(path, If_None_Match=tag).status == 304
    (game / "content/assets/gull é.png").write_text("a new gull")
    assert play.get(path, If_None_Match=tag).body == b"a new gull"
    assert play.get(path, Range="bytes=2-", If_Range=tag).body == b"a new gull"

    path, size = "/assets/sea/waves", len(SOUND)
    assert play.get(path).body == play.get(path, Range="bytes=9-1").body == SOUND
    assert play.get(path, "HEAD").headers["Content-Length"] == str(size)
    for span, first, last in [
        ("5-9", 5, 9),
        ("70000-", 70000, size - 1),
        ("-3", size - 3, size - 1),
        (f"0-{2**64 - 1}", 0, size - 1),
    ]:
        part = play.get(path, Range=f"bytes={span}")
        assert (part.status, part.body) == (206, SOUND[first : last + 1])
        assert part.headers["Content-Range"] == f"bytes {first}-{last}/{size}"
    assert play.get(path, Range=f"bytes={size}-").status == 416


def test_no_other_file_is_served(start, game, tmp_path):
    assets = game / "content/assets"
    (tmp_path / "harbour-beside").mkdir()
    (tmp_path / "harbour-beside/secret.png").write_text("secret")
    (assets / "out.png").symlink_to(tmp_path / "harbour-beside/secret.png")
    (assets / "folder").symlink_to(tmp_path / "harbour-beside")
    (assets / "game.png").symlink_to(game / "game.yaml")
    (assets / "alias.png").symlink_to(assets / "gull é.png")
    (assets / "pipe.png").write_text("")
    (tmp_path / "harbour-beside/far/assets").mkdir(parents=True)
    (tmp_path / "harbour-beside/far/assets/far.png").write_text("secret")
    (tmp_path / "harbour-beside/far/far.yaml").write_text("{}")
    (game / "content/scenes/far").symlink_to(tmp_path / "harbour-beside/far")
    play = start()
    (assets / "late.png").write_text("not declared")
    (assets / "pipe.png").unlink()
    os.mkfifo(assets / "pipe.png")
    assert play.get("/assets/alias.png").body == b"a gull"
    for id in ("out.png", "folder/secret.png", "game.png", "far.png"):
        assert play.get(f"/assets/{id}").status == 403
    for id in (
        "notes.txt",
        "late.png",
        "pipe.png",
        "../../game.yaml",
        "%2e%2e/%2e%2e/game.yaml",
        "sea/../alias.png",
        "alias.png%00",
        "sea",
        "",
        "%",
    ):
        assert play.get(f"/assets/{id}").status == 404
    assert play.get("/game.yaml").status == play.get("/../game.yaml").status == 404


def test_another_site_gets_nothing(play):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", play.url)
    for host in ("localhost", f"LOCALHOST:{play.port}", "[::1]:9"):
        assert play.get("/", Host=host).status == 200
        assert play.join_status(host=host, origin=f"http://{host}") == 101
    for host in ("site.example", "localhost.site.example", f"127.0.0.1.site.example:{play.port}"):
        assert play.get("/", Host=host).status == 403
        assert play.join_status(host=host, origin=f"http://{host}") == 403
    assert play.get("/", Host="localhost:1; script-src *").status == 400
    for origin in ("http://site.example", "null", "http://127.0.0.1", "http://127.0.0.1:1"):
        assert play.join_status(origin=origin) == 403
    assert play.join_status(suppress_origin=True) == 101


def test_a_token_comes_in_the_url_and_stays_in_a_cookie(start):
    play = start("--listen", "127.0.0.2", "--token", "sesame")
    assert play.url == f"http://127.0.0.2:{play.port}/?token=sesame"
    for query in ("", "?token=", "?token=sesam", "?token=sesamesesame", "?xtoken=sesame"):
        refused = play.get(f"/{query}")
        assert (refused.status, refused.headers["Set-Cookie"]) == (403, None)
        assert play.get(f"/assets/sea/waves{query}").status == play.join_status(query) == 403

    cookie, *flags = play.get("/?a=b&token=sesame").headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Strict"} <= set(flags)
    assert play.get("/assets/sea/waves", Cookie=f"other=1; {cookie}").status == 200
    assert play.get("/", Cookie=f"{cookie}x").status == 403
    assert play.join_status(cookie=cookie) == play.join_status("?token=sesame") == 101
    assert play.join_status(cookie=cookie, origin="http://site.example") == 403


def test_a_port_in_use_is_an_error_that_spoils_no_recording(kithost, where, play, tmp_path):
    recording = tmp_path / "kept.replay"
    recording.write_text("kept")
    faults = kithost.faults("play", *where, "--port", play.port, "--record", recording)
    assert (faults, recording.read_text()) == ([("port-in-use", None)], "kept")


def test_bad_options_are_refused(kithost, where, make_game):
    for options in (
        ["--port", 65536],
        ["--listen", "here"],
        ["--token", "a b"],
        ["--token", ""],
        ["--scene", "quay", "--load", "slot"],
    ):
        assert kithost.faults("play", *where, *options, status=2) == [("usage", None)]
    (fault,) = kithost.json("play", *where, "--scene", "quai", status=1)["diagnostics"]
    assert (fault["file"], fault["hint"]) == ("--scene", 'did you mean "quay"?')
    assert kithost.faults("play", make_game("{}", "bare"), "--scene", "x") == [("no-scenes", None)]


@pytest.mark.parametrize(
    ("display", "terminal", "options", "opens"),
    [
        ("x", True, [], True),
        ("", True, [], False),
        ("x", False, [], False),
        ("x", True, ["--no-open"], False),
    ],
)
def test_a_browser_opens_only_for_someone_to_see(
    kithost, where, tmp_path, display, terminal, options, opens
):
    opener = tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/opened\n')
    opener.chmod(0o755)
    os.mkfifo(tmp_path / "opened")
    reader, writer = pty.openpty() if terminal else os.pipe()
    with (
        subprocess.Popen(
            [kithost.path, "play", *where, "--port", "0", *options],
            env=os.environ | {"PATH": str(tmp_path), "DISPLAY": display, "WAYLAND_DISPLAY": ""},
            stdout=subprocess.PIPE,
            stderr=writer,
            text=True,
        ) as process,
        open(reader) as notes,
    ):
        try:
            os.close(writer)
            url = process.stdout.readline()
            assert notes.readline().startswith("opening a browser") is opens
            assert not opens or (tmp_path / "opened").read_text() == url
        finally:
            process.terminate()
        assert re.fullmatch(r"tick \d+  hash \w+\n", process.stdout.read())


def test_at_a_terminal_time_waits_for_the_first_page(kithost, where):
    reader, writer = pty.openpty()
    command = [kithost.path, "play", *where, "--port", "0", "--no-open"]
    with open(reader), open(writer) as terminal, Play(command, stderr=terminal) as play:
        # Another game's ticks are the clock: this one would have run as many.
        with Play(command) as scripted:
            clock = scripted.join()
            while clock.tick < 5:
                clock.read()
        first = play.join()
        assert first.tick == 0
        while first.tick == 0:
            first.read()
