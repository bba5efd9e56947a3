"""Aseprite's JSON sheets, imported as sprites."""

import json

import pytest
from sketch import png

SHEET = "assets/people/hero.json"


def frame(index, **changes):
    return {
        "frame": {"x": 16 * index, "y": 0, "w": 16, "h": 24},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 16, "h": 24},
        "sourceSize": {"w": 16, "h": 24},
        "duration": 100 + index,
    } | changes


def tag(name, first, last, direction="forward", **more):
    return {"name": name, "from": first, "to": last, "direction": direction, **more}


def sheet(*tags, frames=None, **meta):
    frames = frames or {f"hero {index}.aseprite": frame(index) for index in range(12)}
    return {"frames": frames, "meta": {"image": "hero.png", "frameTags": tags, **meta}}


@pytest.fixture
def studio(sketch):
    sketch.kits("presentation: {}").write("assets/people/hero.png", png(192, 24))
    return sketch.write("sprites/hero", f"file: ../{SHEET}")


def imported(studio, data):
    return studio.write(SHEET, json.dumps(data, indent=1)).open().call("get_sprites")["hero"]


def numbers(clip):
    return [each["layers"][0]["crop"][0] // 16 for each in clip["frames"]]


NAMES = ["run 0", "run 1", *(f"attack {index}" for index in range(10))]


@pytest.mark.parametrize(
    "frames",
    [
        [frame(index, filename=name) for index, name in enumerate(NAMES)],
        {name: frame(index) for index, name in enumerate(NAMES)},
        dict(sorted(sheet()["frames"].items())),
    ],
    ids=["array", "hash", "hash with sorted keys"],
)
def test_frames_keep_their_order_and_their_milliseconds(studio, frames):
    hero = imported(studio, sheet(frames=frames))
    assert (hero["width"], hero["height"], hero["loop"]) == (16, 24, True)
    assert numbers(hero) == list(range(12))
    assert [each["durationMs"] for each in hero["frames"]] == list(range(100, 112))
    assert hero["frames"][0]["layers"][0]["src"] == "people/hero.png"
    assert studio.faults() == []


def test_tags_play_as_in_aseprite(studio):
    played = {
        ("forward", None): [1, 2, 3],
        ("reverse", None): [3, 2, 1],
        ("pingpong", None): [1, 2, 3, 2],
        ("pingpong_reverse", None): [3, 2, 1, 2],
        ("forward", "1"): [1, 2, 3],
        ("reverse", "2"): [3, 2, 1, 3, 2, 1],
        ("pingpong", "1"): [1, 2, 3],
        ("pingpong", "2"): [1, 2, 3, 2, 1],
        ("pingpong_reverse", 3): [3, 2, 1, 2, 3, 2, 1],
    }
    tags = [tag(f"{way} {times}", 1, 3, way, repeat=times) for way, times in played]
    hero = imported(studio, sheet(*tags, tag("idle", 5, 5, "pingpong")))
    for (way, times), expected in played.items():
        clip = hero["clips"][f"{way} {times}"]
        assert (numbers(clip), clip["loop"]) == (expected, times is None)
    assert numbers(hero) == numbers(hero["clips"]["idle"]) == [5]


def test_a_trimmed_frame_lies_where_it_did_on_the_canvas(studio):
    part = {"x": 32, "y": 1, "w": 5, "h": 9}
    trimmed = frame(0, frame=part, trimmed=True, spriteSourceSize=part | {"x": 2, "y": 15})
    studio.write("sprites/hero", f"file: ../{SHEET}\nclips: {{back: {{sameAs: go, flip: true}}}}")
    data = sheet(tag("go", 0, 0), frames=[trimmed], image="C:\\art\\hero.png")
    clips = imported(studio, data)["clips"]
    go, back = (clips[name]["frames"][0]["layers"][0] for name in ("go", "back"))
    assert go == {
        **{"type": "image", "src": "people/hero.png", "crop": [32, 1, 5, 9], "flip": False},
        **{"x": 2, "y": 15, "width": 5, "height": 9},
    }
    assert back == go | {"x": 9, "flip": True}


def test_the_document_and_then_a_plugin_override_the_sheet(studio):
    studio.write(
        "sprites/hero",
        f"""
        file: ../{SHEET}
        defaultClip: own
        clips:
          hit: {{loop: false, durationTicks: 2}}
          gone: null
          own: [7, 0]
        """,
    )
    studio.write("../plugins/quick/kit.yaml", "{id: quick, version: 1.0.0}")
    studio.write(
        "../plugins/quick/patches/hero.yaml",
        "- {target: sprite/hero, merge: {clips: {run: {durationMs: 12.5}}}}",
    )
    studio.write("../game.yaml", "{id: sketch, kits: {presentation: {}}, plugins: [quick]}")
    hero = imported(studio, sheet(tag("hit", 0, 1), tag("gone", 2, 2), tag("run", 3, 4)))
    hit, run = hero["clips"]["hit"], hero["clips"]["run"]
    assert set(hero["clips"]) == {"hit", "own", "run"}
    assert numbers(hero) == [7, 0]
    assert (numbers(hit), hit["loop"], hit["frames"][1]["durationTicks"]) == ([0, 1], False, 2)
    assert (numbers(run), run["frames"][1]["durationMs"]) == ([3, 4], 12.5)


@pytest.mark.parametrize(
    ("data", "line", "code"),
    [
        (sheet(frames=[frame(0), frame(1, rotated=True)]), '"rotated": true', "bad-sheet"),
        (sheet(frames=[frame(0, duration="long")]), "long", "wrong-type"),
        (sheet(tag("a", 0, 12)), '"to"', "no-such-frame"),
        (sheet(tag("a", 3, 2)), '"to"', "out-of-range"),
        (sheet(tag("a", 0, 1, "sideways")), "sideways", "bad-value"),
        (sheet(tag("a", 0, 1, repeat="-1")), "repeat", "bad-value"),
        (sheet(tag("a", 0, 11, repeat="65535")), '  {\n    "name"', "too-large"),
        (sheet(image="heor.png"), "heor", "dangling-reference"),
        (sheet(slices=[{"name": "hand"}]), "slices", "unread-feature"),
        (
            sheet(tag("a", 0, 1), frames={"a 0": frame(0), "a 2": frame(1)}),
            "a 2",
            "unread-feature",
        ),
        ({"tiles": []}, "{", "bad-sheet"),
    ],
)
def test_a_fault_is_reported_at_its_line_of_the_sheet(studio, data, line, code):
    text = json.dumps(data, indent=1)
    number = text.count("\n", 0, text.index(line)) + 1
    assert studio.write(SHEET, text).faults() == [f"hero.json:{number} {code}"]


def test_slips_in_the_sprite_are_reported_there(studio):
    studio.write(SHEET, json.dumps(sheet(tag("run", 0, 1))))
    studio.write("sprites/hero", f"file: ../{SHEET}\nclips:\n  rnu: {{loop: false}}")
    studio.write("sprites/twin", f"file: ../{SHEET}\nclips:\n  a: {{sameAs: rnu}}\ndefaultClip: b")
    studio.write("sprites/dropped.json", json.dumps(sheet()))
    studio.write("sprites/empty", "").write("sprites/short", "file: people/hero.json")
    assert {
        "empty.yaml:1 missing-key",
        "dropped.json:1 bad-sheet",
        "hero.yaml:3 dangling-reference",
        "short.yaml:1 bad-path",
        "twin.yaml:3 dangling-reference",
        "twin.yaml:4 dangling-reference",
    } <= set(studio.faults())
