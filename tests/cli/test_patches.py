"""What docs/patches.md promises: keys, patterns, conditions, assets, overlays and conflicts."""

import json
import struct
import zlib

import pytest
from play_support import Play
from plugin_support import Modded, write

PATCHES = "plugins/mod/patches/main.yaml"
STOCK = "stock: [{item: bread, price: 5}, {item: sword, price: 900}, {item: map, price: 5}]"
RED, BLUE, GREEN, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 255, 0, 255), (0, 0, 0, 0)
OPTIONS = "config: {properties: {dry: {type: boolean, default: true}, level: {default: 2}}}"


def png(*rows):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">II5B", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    pixels = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    parts = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + parts


def only_row(file):
    """The pixels of an RGBA image that is one pixel high."""
    data = file.read_bytes()
    assert data[20:26] == bytes([0, 0, 0, 1, 8, 6])
    how, *row = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :])
    for at in range(4, len(row)):
        row[at] = (row[at] + [0, row[at - 4], 0, row[at - 4] // 2, row[at - 4]][how]) % 256
    return [tuple(row[at : at + 4]) for at in range(0, len(row), 4)]


@pytest.fixture
def game(kithost, tmp_path):
    game = Modded(kithost, tmp_path / "modded")
    write(
        game.folder,
        {
            "kits/stalls/kit.yaml": "id: stalls\nversion: 1.0.0\nmoddable: [stall]\n"
            "content: {stall: {folder: stalls, overlay: {}}}",
            "content/stalls/north.yaml": STOCK,
            "content/stalls/north-east.yaml": "stock: []",
            "content/stalls/south.yaml": STOCK,
            "content/assets/strip.png": png([RED] * 4),
            "content/assets/tune.wav": "wav",
            "content/assets/tune.ogg": "ogg",
        },
    )
    game.kits += ", stalls: {}"
    game.list()
    return game


def patch(*operations, target="stall/north", **more):
    return json.dumps({"target": target, "patch": operations, **more})


def remove(path):
    return {"op": "remove", "path": path}


def replace(path, value=1):
    return {"op": "replace", "path": path, "value": value}


def add(path):
    return {"op": "add", "path": path, "value": {"item": "rod", "price": 7}}


def stock(game, stall="north"):
    return [(each["item"], each["price"]) for each in game.document(f"stall/{stall}")["stock"]]


def warnings(game):
    return [(each["code"], each["message"]) for each in game.check()]


def test_an_item_is_found_by_its_keys_wherever_it_has_moved(game):
    game.add("first", patch(remove("/stock/[item=bread]"), add("/stock/[item=map]")))
    game.add("mod", patch(replace("/stock/[price=5][item=map]/price")))
    game.add("tags", patch(remove("/tags/[=alive]"), target="archetype/person"))
    assert stock(game) == [("sword", 900), ("rod", 7), ("map", 1)]
    assert game.document("archetype/person")["tags"] == ["tall"]
    assert game.check() == []


@pytest.mark.parametrize(
    ("first", "second", "is_warned"),
    [
        (remove("/stock/0"), patch(replace("/stock/0/price")), True),
        (add("/stock/0"), patch(remove("/stock/1")), True),
        (remove("/stock/[item=bread]"), patch(replace("/stock/1/price")), True),
        (remove("/stock/0"), patch(replace("/stock/2/price")), True),
        (remove("/stock/2"), patch(replace("/stock/0/price")), False),
        (add("/stock/-"), patch(replace("/stock/2/price")), False),
        (remove("/stock/0"), patch(add("/stock/0")), False),
        (remove("/stock/0"), patch(replace("/stock/0/price"), **{"with": "first"}), False),
        (
            remove("/stock/0"),
            patch(replace("/stock/0/item", "sword") | {"op": "test"}, replace("/stock/0/price")),
            False,
        ),
    ],
)
def test_an_index_that_another_plugin_shifted_is_a_conflict(game, first, second, is_warned):
    game.add("first", patch(first))
    game.add("second", second)
    found = [(code, "first" in text and "second" in text) for code, text in warnings(game)]
    assert found == [("patch-conflict", True)] * is_warned


def test_an_item_that_another_plugin_removed_costs_only_that_patch(game):
    game.add("first", patch(remove("/stock/[item=bread]")))
    lost = patch(add("/stock/-"), replace("/stock/[item=bread]/price"))
    game.add("mod", f"- {lost}\n- {patch(replace('/stock/[item=map]/price'))}")
    assert stock(game) == [("sword", 900), ("map", 1)]
    assert game.faults(status=0) == [("patch-conflict", PATCHES, 1)]
    assert "first removed" in game.why("stall/north")["unapplied"][0]["reason"]


def test_a_pattern_patches_each_match_that_passes_its_test(game):
    test = {"op": "test", "path": "/stock/[item=map]/price", "value": 5}
    cheap = patch(test, replace("/stock/[item=map]/price"), target="stall/*")
    game.add("mod", f"- {cheap}\n- {{target: stall/n*t*, merge: {{open: true}}}}")
    game.add("more", files={"content/stalls/west.yaml": STOCK})
    assert [stock(game, each)[-1] for each in ("north", "south", "west")] == [("map", 1)] * 3
    opened = ["open" in game.document(f"stall/{each}") for each in ("north", "north-east", "south")]
    assert opened == [True, True, False]
    assert game.check() == []


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("[{var: config.mod.dry}]", True),
        ("{not: {var: config.mod.dry}}", False),
        ("{var: config.mod.level, gt: 1, lte: 2}", True),
        ("[{var: config.mod.dry}, {var: config.mod.level, in: [1, 3]}]", False),
        ("{any: [{var: config.nowhere.x}, {var: config.calendar.ticksPerDay, eq: 5}]}", True),
        ("{var: config.game.engine.tick.hz, lt: 1}", False),
    ],
)
def test_a_patch_may_depend_on_config(game, condition, holds):
    game.add("mod", f"{{target: stall/north, merge: {{open: 1}}, if: {condition}}}", OPTIONS)
    answer = game.why("stall/north")
    assert ("open" in answer["document"], answer["unapplied"] == []) == (holds, holds)


def test_a_condition_sees_the_listing_and_later_plugins(game):
    text = "{target: stall/north, merge: {open: 1}, if: {var: config.mod.dry}}"
    game.add("mod", text, OPTIONS + "\nmoddable: [config]")
    game.list("{id: mod, config: {dry: false}}")
    assert game.why("stall/north")["unapplied"][0]["reason"].endswith("config.mod.dry is false")
    game.add("later", "{target: config/mod, merge: {dry: true}}")
    assert game.document("stall/north")["open"] == 1


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        (patch(remove("/stock/[item=swrod]")), "bad-patch", '"sword"?'),
        (patch(remove("/stock/[price=5]")), "bad-patch", "more than one"),
        (patch(remove("/stock/0"), target="stall/*"), "bad-patch", "stall/north-east: "),
        (patch({"op": "add", "path": "/a", "vaule": 1}), "missing-key", '"vaule"'),
        (patch(**{"if": {"var": "config.mod.dyr"}}), "unknown-key", '"dry"?'),
        (patch(**{"if": {"var": "world.weather"}}), "bad-patch", "config.PLUGIN.KEY"),
        (patch(target="config/*"), "bad-patch", "one patch for each"),
        ("{target: stall/north, file: a.png}", "bad-patch", "merge: {file: PATH}"),
        ("{target: archetype/person, overlay: {piece: {}}}", "bad-patch", "take no overlay"),
        ("{target: stall/north, overlay: {at: [0, 0]}}", "missing-key", "`piece`"),
        ("{target: asset/strp, file: a.png}", "dangling-reference", '"strip"?'),
        ("{target: asset/tune, file: a.png}", "wrong-type", "for the sound"),
        ("{target: asset/strip, file: b.png}", "unreadable-file", "plugins/mod/b.png, then "),
        ("{target: asset/strip, file: ../a.png}", "bad-path", "outside the plugin"),
        ("{target: asset/strip, remove: true}", "bad-patch", "`file` or `overlay`"),
        ("{target: asset/strip, overlay: {file: a.jpg}}", "bad-patch", "PNG"),
        ("{target: asset/strip, overlay: {file: a.png, at: [-1, 0]}}", "out-of-range", "0"),
    ],
)
def test_a_faulty_patch_is_explained_at_its_line(game, text, code, said):
    game.add("mod", f"\n{text}", OPTIONS, {"a.png": png([BLUE])})
    (fault,) = game.check(status=1)
    assert (fault["code"], fault["line"]) == (code, 2)
    assert said in fault["message"] + fault.get("hint", "")


def test_what_does_nothing_is_warned_of(game):
    extra = patch(replace("/stock/0/price") | {"comment": "cheap", "form": "/x"})
    game.add("mod", f"- {extra}\n- {patch(target='stall/x*')}")
    assert game.faults(status=0) == [("unknown-key", PATCHES, 1), ("idle-patch", PATCHES, 2)]
    assert stock(game)[0] == ("bread", 1)


def test_a_patch_reads_no_file_through_a_link_that_leaves_the_plugin(game, tmp_path):
    write(tmp_path, {"private/a.png": png([BLUE])})
    folder = game.add("mod", "{target: asset/strip, file: art/a.png}")
    (folder / "art").symlink_to(tmp_path / "private")
    assert game.faults() == [("unsafe-path", "plugins/mod/art", None)]


def test_assets_are_replaced_and_overlaid_in_an_export_and_from_a_bundle(game, kithost, tmp_path):
    whole = "- {target: asset/strip, file: art/blue.png}\n- {target: asset/tune, file: jazz.mp3}"
    game.add("mod", whole, files={"art/blue.png": png([BLUE] * 4), "jazz.mp3": "mp3"})
    pieces = """
- {target: asset/strip, overlay: {file: bits.png, crop: [0, 0, 2, 1]}}
- {target: asset/strip, overlay: {file: bits.png, crop: [1, 0, 1, 1], at: [2, 0], replace: true}}
- {target: asset/strip, overlay: {file: half.png, at: [3, 0]}, if: {not: {var: config.bits.dry}}}
"""
    files = {"bits.png": png([GREEN, CLEAR]), "half.png": png([(255, 0, 0, 128)])}
    game.add("bits", pieces, OPTIONS, files)
    assert game.check() == []
    kithost("export", game.folder, tmp_path / "out")
    assert only_row(tmp_path / "out/assets/strip.png") == [GREEN, BLUE, CLEAR, BLUE]
    tunes = json.loads((tmp_path / "out/export.json").read_text())["assets"]["tune"]
    assert [(tmp_path / "out/assets" / each).read_text() for each in tunes] == ["mp3", "mp3"]
    assert all(each.endswith(".mp3") for each in tunes)

    kithost("bundle", game.folder, tmp_path / "bundle")
    listing = json.loads((tmp_path / "bundle/game.json").read_text())
    listing["plugins"] = [{"id": "bits", "config": {"dry": False}}]
    (tmp_path / "bundle/game.json").write_text(json.dumps(listing))
    kithost("export", tmp_path / "bundle", tmp_path / "out")
    assert only_row(tmp_path / "out/assets/strip.png") == [GREEN, RED, CLEAR, RED]
    listing["plugins"].insert(0, "mod")
    (tmp_path / "bundle/game.json").write_text(json.dumps(listing))
    kithost("export", tmp_path / "bundle", tmp_path / "out")
    assert only_row(tmp_path / "out/assets/strip.png")[3] == (128, 0, 127, 255)


def test_a_viewport_is_served_the_replacement_and_told_of_overlays(game, kithost):
    text = "- {target: asset/strip, file: a.svg}\n- {target: asset/own, overlay: {file: b.png}}"
    files = {"a.svg": "<svg/>", "b.png": png([BLUE]), "content/assets/own.png": png([RED])}
    game.add("mod", text, files=files)
    with Play([kithost.path, "play", game.folder, "--port", "0"]) as play:
        replaced = play.get("/assets/strip")
        assert (replaced.body, replaced.headers["Content-Type"]) == (b"<svg/>", "image/svg+xml")
        (overlay,) = play.join().state["assetPatches"]["own.png"]["overlays"]
        assert play.get(f"/assets/{overlay['src']}").body == files["b.png"]
        assert play.get("/assets/mod:kit.yaml").status == 404


@pytest.mark.parametrize(
    ("target", "first", "second", "conflicts"),
    [
        ("asset/strip", "file: a.png", "file: a.png", True),
        ("asset/strip", "overlay: {file: b.png}", "file: a.png", True),
        ("asset/strip", "file: a.png", "overlay: {file: b.png}", False),
        ("asset/strip", "overlay: {file: b.png}", "overlay: {file: b.png, at: [1, 0]}", True),
        ("asset/strip", "overlay: {file: b.png}", "overlay: {file: b.png, at: [2, 0]}", False),
        ("stall/north", "overlay: {file: c.yaml}", "overlay: {piece: {}, at: [1, 1]}", True),
        ("stall/north", "overlay: {file: c.yaml}", "overlay: {piece: {}, at: [2, 1]}", False),
        ("stall/north", "overlay: {file: c.yaml}", "remove: true", True),
    ],
)
def test_assets_and_overlays_conflict_where_they_meet(game, target, first, second, conflicts):
    files = {"a.png": png([BLUE] * 4), "b.png": png([GREEN] * 2), "c.yaml": "size: [2, 2]"}
    game.add("one", f"{{target: {target}, {first}}}", files=files)
    game.add("two", f"{{target: {target}, {second}}}", files=files)
    found = [(code, text[:16]) for code, text in warnings(game)]
    assert found == [("patch-conflict", "one and two both")] * conflicts


def test_check_finds_a_piece_that_does_not_fit(game):
    text = "- {target: asset/strip, file: b.png}\n- {target: asset/strip, overlay: {file: a.png}}"
    game.add("mod", text, files={"a.png": png([BLUE] * 4), "b.png": png([GREEN] * 2)})
    assert game.faults(status=0) == [("bad-asset", PATCHES, 1), ("bad-asset", PATCHES, 2)]


def test_why_tells_of_assets_and_of_skipped_plugins(game, kithost):
    game.add("mod", "{target: asset/strip, file: a.png}", files={"a.png": png([BLUE] * 4)})
    text = "- {target: 'asset/s*', file: lost.png}\n- {target: 'stall/*', merge: {}}"
    game.add("broken", text, files={"content/stalls/west.yaml": STOCK})
    game.add("unreadable", manifest="[")
    answer = game.why("asset/strip")
    (source,) = answer["values"]
    assert (source["plugin"], source["replaced"][0]["value"]) == ("mod", "strip.png")
    assert [(each["plugin"], each["line"]) for each in answer["unapplied"]] == [("broken", 1)]
    assert [each["plugin"] for each in answer["skipped"]] == ["broken", "unreadable"]
    assert [each["line"] for each in game.why("stall/west")["unapplied"]] == [None, 2]
    assert "unreadable is skipped" in kithost("plugin", "why", game.folder, "stall/south").stdout
    unknown = kithost("plugin", "why", game.folder, "boat/ferry", status=1)
    assert "unreadable is skipped" in unknown.stderr


def test_a_kits_own_content_lies_beneath_the_games(game, kithost, tmp_path):
    own = {
        "stalls/west.yaml": STOCK,
        "stalls/south.yaml": "stock: []",
        "text/en.yaml": "{hello: Howdy, bye: Bye}",
        "world.yaml": "instances: [{id: player}, {id: clerk}]",
        "assets/sign.png": png([BLUE]),
        "assets/strip.png": png([BLUE]),
    }
    write(game.folder / "kits/stalls/content", own)
    game.add("mod", patch(remove("/stock/0"), target="stall/west"))
    assert game.check() == []
    kithost("bundle", game.folder, tmp_path / "bundle")
    kithost("export", tmp_path / "bundle", tmp_path / "out")
    content = json.loads((tmp_path / "out/export.json").read_text())["content"]
    assert [len(content["stalls.stall"][each]["stock"]) for each in ("west", "south")] == [2, 3]
    assert content["game.engine.text"]["en"] == {"hello": "Hello", "bye": "Bye"}
    instances = content["game.engine.world"]["world"]["instances"]
    assert [each["id"] for each in instances] == ["player", "clerk"]
    images = [only_row(tmp_path / f"out/assets/{each}.png") for each in ("sign", "strip")]
    assert images == [[BLUE], [RED] * 4]
    write(game.folder, {"kits/stalls/patches/a.yaml": "[]"})
    assert game.faults(status=0) == [("unread-content", "kits/stalls/patches", None)]


def test_an_export_that_is_larger_than_a_document_may_be_is_replaced(game, kithost, tmp_path):
    game.add("mod", json.dumps({"target": "stall/*", "merge": {"sign": "x" * 6_000_000}}))
    kithost("export", game.folder, tmp_path / "out")
    assert (tmp_path / "out/export.json").stat().st_size > 16 * 2**20
    (game.folder / "content/assets/strip.png").unlink()
    kithost("export", game.folder, tmp_path / "out")
    assert not (tmp_path / "out/assets/strip.png").exists()
