"""A manifest's `provides`, and a stranger's kit in the place of the bundled ones."""

import re

import pytest
from play_support import Play
from plugin_support import write

CODE = 'library: x\nabi: "1.1"\n'
SCENES = "content: {scene: {folder: scenes}}\nconfig: {properties: {sceneFlow: {type: object}}}\n"


def channel(name, result="value", each=""):
    verb = f"{{kind: query, args: {{scene: {{type: name, optional: true}}}}, result: {result}}}"
    return f"{CODE}verbs: {{get: {verb}}}\nshows: {{{name}: {{query: get, {each}}}}}\n"


def manifest(provides, rest, name="own"):
    """`provides` is on line 3."""
    return f"id: {name}\nversion: 1.0.0\nprovides: {{{provides}}}\n{rest}"


@pytest.mark.parametrize(
    ("provides", "rest", "code"),
    [
        ("view.tile: 1", "", "unknown-contract"),
        ("view.tiles: 2", "", "unknown-contract"),
        ("view.tiles: one", "", "wrong-type"),
        ("view.tiles: 1", "", "broken-contract"),
        ("view.tiles: 1", channel("tiles"), "broken-contract"),
        (
            "view.tiles: 1",
            channel("tiles", "{fields: {width: i32}}", "each: scene"),
            "broken-contract",
        ),
        ("view.stage: 1", channel("stage", each="each: scene"), "broken-contract"),
        ("view.overlay: 1", channel("overlay-other", each="each: scene"), "broken-contract"),
        ("view.camera: 1", channel("camera", "f64"), "broken-contract"),
        ("view.volume: 1", channel("volume", "text"), "broken-contract"),
        ("view.panels: 1", channel("panels", "{fields: {id: name}}"), "broken-contract"),
        ("editor.scenes: 1", SCENES.splitlines()[0], "broken-contract"),
        ("editor.scenes: 1", SCENES.replace("folder", "file"), "broken-contract"),
        (
            "editor.scenes: 1",
            SCENES.replace("type: object", "additionalProperties: false"),
            "broken-contract",
        ),
    ],
    ids=range(14),
)
def test_check_verifies_what_a_kit_provides(kithost, make_game, provides, rest, code):
    game = make_game("{own: {}}")
    write(game, {"kits/own/kit.yaml": manifest(provides, rest)})
    assert set(kithost.faults("check", game)) == {(code, 3)}


def test_the_manual_lists_the_contracts_that_bundled_kits_provide(kithost, source_dir):
    text = (source_dir / "docs/contracts.md").read_text()
    listed = re.findall(r"^\| `([\w.]+)` \| (\d+) \|.* `([\w.]+)` \|$", text, re.MULTILINE)
    provided = {
        (name, str(version), path.parent.name)
        for path in source_dir.glob("kits/*/kit.yaml")
        for name, version in kithost.json("kit", "show", path)["kit"].get("provides", {}).items()
    }
    assert provided == {*listed, ("editor.scenes", "1", "game.engine")}
    assert "provides view.tiles 1" in kithost("kit", "show", "grid").stdout


def test_only_one_kit_may_provide_scenes(kithost, make_game):
    game = make_game("{one: {}, two: {}}")
    for name in ("one", "two"):
        text = manifest("editor.scenes: 1", SCENES.replace("scenes", name), name)
        write(game, {f"kits/{name}/kit.yaml": text})
    assert kithost.faults("check", game) == [("duplicate-provider", 3)]


def test_two_kits_may_share_a_channel_with_a_warning(kithost, make_game, fixture_kits):
    text = (fixture_kits / "stranger/kit.yaml").read_text().replace("editor.scenes: 1, ", "")
    game = make_game("{grid: {}, stranger: {}}")
    write(game, {"kits/stranger/kit.yaml": text.replace("folder: scenes", "folder: acts")})
    (game / "kits/stranger/stranger.so").symlink_to(fixture_kits / "stranger/stranger.so")
    assert [code for code, _ in kithost.faults("check", game, status=0)] == ["duplicate-provider"]


@pytest.mark.parametrize("says_so", [True, False], ids=["provides", "as in 1.0"])
def test_a_stranger_takes_the_place_of_the_bundled_kits(kithost, make_game, fixture_kits, says_so):
    game = make_game("{stranger: {}}")
    text = (fixture_kits / "stranger/kit.yaml").read_text()
    text = text if says_so else re.sub(r"provides: .*", "", text)
    write(game, {"kits/stranger/kit.yaml": text, "content/charts/reef.txt": "~~~\n~#~\n"})
    (game / "kits/stranger/build").symlink_to(fixture_kits / "stranger")

    kithost("scenes", game, "create", "quay", "--title", "The quay")
    kithost("scenes", game, "create", "reef")
    kithost("scenes", game, "link", "quay", "reef")
    assert "next: reef" in (game / "content/scenes/quay.yaml").read_text()
    report = kithost.json("scenes", game, "list")
    assert [(each["id"], each["title"], each["marks"]) for each in report["scenes"]] == [
        ("quay", "The quay", ["start"]),
        ("reef", None, []),
    ]
    with Play([kithost.path, "play", game, "--port", 0, "--scene", "reef"]) as play:
        viewport = play.join()
        assert viewport.scenes() == ["reef"]
        assert viewport.state["tiles"] == {"reef": {"width": 3, "height": 2}}
        play.end()


def test_the_provider_is_chosen_over_a_kit_that_only_looks_like_one(kithost, make_game):
    game = make_game("{alike: {}, own: {}}")
    alike = manifest("", SCENES.replace("scenes", "acts"), "alike")
    write(
        game,
        {"kits/alike/kit.yaml": alike, "kits/own/kit.yaml": manifest("editor.scenes: 1", SCENES)},
    )
    kithost("scenes", game, "order", "quay")
    assert "own: {config: {sceneFlow: {order: [quay]}}}" in (game / "game.yaml").read_text()
