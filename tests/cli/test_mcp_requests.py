"""`kithost mcp`: cancelling, progress, the tools' schemas, assets and pictures."""

import base64
import json
import struct
import time
import zlib

import jsonschema
from mcp_support import STATELESS
from test_mcp import client, files_in, game, start  # noqa: F401

# ruff: noqa: F811


def call(client, tool, meta=STATELESS, /, **arguments):
    return client.request("tools/call", name=tool, arguments=arguments, _meta=meta)


def cancellation(request):
    params = {"requestId": request["id"]}
    return {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}


def lines(*messages):
    return b"".join(json.dumps(each).encode() + b"\n" for each in messages)


def png(width, height, color):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    rows = zlib.compress((b"\0" + bytes(color) * width) * height)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def encoded(data):
    return base64.b64encode(data).decode()


def test_a_request_that_is_cancelled_while_it_waits_never_starts(client, game):
    before = files_in(game)
    deletion, step = call(client, "delete_content", kind="script", id="door"), call(client, "step")
    unknown = {"id": 99}
    client.send(lines(deletion, step, cancellation(deletion), cancellation(unknown)))
    assert [message["id"] for message in client.end()] == [step["id"]]
    assert files_in(game) == before


def test_an_edit_that_is_cancelled_while_it_is_checked_writes_nothing(
    start, game, tmp_path, monkeypatch
):
    trials = tmp_path / "trials"
    trials.mkdir()
    monkeypatch.setenv("TMPDIR", str(trials))
    many = [{"id": f"crate{index}", "at": [index, 0]} for index in range(8000)]
    client = start()
    client("check_game")
    before = files_in(game)
    edit = call(client, "create_content", kind="scene", id="store", value={"instances": many})
    client.send(edit)
    # The check has a folder of its own, for as long as it takes to read so large a scene.
    while not any("edit" in path.name for path in trials.iterdir()):
        assert files_in(game) == before
        time.sleep(0.001)
    client.send(cancellation(edit))
    assert client.end() == []
    assert files_in(game) == before


def test_a_long_step_reports_progress_answers_pings_and_can_be_cancelled(client):
    client.ask("initialize", protocolVersion="2025-11-25", _meta={})
    step = call(client, "step", {"progressToken": "long"}, ticks=10**12)
    client.send(step)
    first, second = (client.read() for _ in range(2))
    assert first["method"] == second["method"] == "notifications/progress"
    assert (first["params"]["progressToken"], first["params"]["total"]) == ("long", 10**12)
    assert 0 < first["params"]["progress"] < second["params"]["progress"]

    waiting = call(client, "step", {}, ticks=0)
    client.send(waiting)
    assert client.ask("ping", _meta={})["result"] == {}
    after = client.answer(cancellation(step))
    assert after["id"] == waiting["id"]
    assert after["result"]["structuredContent"]["tick"] >= second["params"]["progress"]
    assert client.end() == []


def enums_in(schema):
    if isinstance(schema, dict):
        yield from schema["enum"] if isinstance(schema.get("enum"), list) else ()
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from enums_in(part)


def test_schemas_suit_strict_clients_and_typed_tools_take_their_cursor(start, game):
    client = start("--tools", "all")
    tools = client.tools()
    assert {type(choice) for tool in tools.values() for choice in enums_in(tool)} == {str}
    assert client.refusal("restore_world", restart=False) == ["bad-value"]

    tool, arguments = "game_engine_get_text", {"text": "a few words " * 6000}
    pages = client.pages(tool, **arguments)
    assert len(pages) > 2
    jsonschema.validate(arguments | {"cursor": pages[0]["nextCursor"]}, tools[tool]["inputSchema"])
    assert client(tool, **arguments, cursor=None)["result"] == pages[0]["result"]


def test_more_than_128_tools_bring_a_warning(start, game):
    client = start("--tools", "all")
    assert len(client.tools()) <= 128
    assert "too-many-tools" not in client.log.read_text()
    for kit in "farming", "placement", "logistics", "shop", "animals", "presentation":
        client("add_kit", kit=kit)
    assert len(client.tools()) > 128
    assert client.log.read_text().count("warning[too-many-tools]") == 1


def test_an_asset_is_written_shown_and_kept_when_replaced(client, game):
    red, blue = png(4, 4, (255, 0, 0)), png(4, 4, (0, 0, 255))

    def first_pixel():
        reply = client.answer(call(client, "take_screenshot", width=32, height=16))["result"]
        [picture] = [each for each in reply["content"] if each["type"] == "image"]
        data = base64.b64decode(picture["data"])
        assert (picture["mimeType"], struct.unpack(">II", data[16:24])) == ("image/png", (32, 16))
        # Every filter leaves the first pixel as it is.
        return tuple(zlib.decompressobj().decompress(data.partition(b"IDAT")[2])[1:4])

    client("write_asset", file="walls/plain.png", base64=encoded(red))
    client(
        "create_content", kind="scene", id="porch", value={"background": {"image": "walls/plain"}}
    )
    client("call_verb", verb="load_scene", args={"scene": "porch"})
    client("step", ticks=2)
    client("set_path", path="player.visible", value=False)
    assert first_pixel() == (255, 0, 0)

    again = {"file": "walls/plain.png", "base64": encoded(blue)}
    assert client.refusal("write_asset", **again) == ["would-lose-files"]
    kept = client("write_asset", **again, replace=True)["replaced"]
    assert (game / kept).read_bytes() == red
    assert first_pixel() == (0, 0, 255)


def test_a_bad_asset_is_not_written(start, game, tmp_path):
    client = start()
    (tmp_path / "elsewhere").mkdir()
    (game / "content/assets").mkdir()
    (game / "content/assets/link").symlink_to(tmp_path / "elsewhere")
    before = files_in(game)
    good = png(1, 1, (0, 0, 0))
    for code, file, data in [
        ("bad-path", "../scenes/new.png", encoded(good)),
        ("bad-path", str(tmp_path / "elsewhere/new.png"), encoded(good)),
        ("bad-path", "link/new.png", encoded(good)),
        ("bad-path", "kit.so", encoded(good)),
        ("bad-value", "new.png", "data:image/png;base64," + encoded(good)),
        ("bad-asset", "new.png", encoded(good[:-20])),
        ("bad-asset", "new.wav", ""),
    ]:
        assert client.refusal("write_asset", file=file, base64=data) == [code], file
    assert (files_in(game), files_in(tmp_path / "elsewhere")) == (before, {})
    assert "write_asset" not in start("--read-only").tools()
