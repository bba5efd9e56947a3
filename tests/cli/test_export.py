"""`kithost export`, and Godot reading it."""

import json
import os
import re
import shutil
import subprocess

import pytest

WALK = """\
extends SceneTree

func make_native(scene):
	var node = Node.new()
	node.name = "adapted-" + scene["id"]
	return node

func nodes_of(parent):
	var nodes = []
	for node in parent.get_children():
		var at = node.position
		nodes.append([node.name, at.x, at.y, node.get_class(), node.get_groups()])
	return nodes

func _init():
	var kithost = load("res://kithost.gd").new()
	root.add_child(kithost)
	var seen = {"missing": kithost.open("res://nowhere"), "fault": kithost.open("res://game")}
	seen["scenes"] = []
	kithost.archetypes = {"chest": load("res://sprite.tscn")}
	if "--adapt" in OS.get_cmdline_args():
		kithost.scene_adapter = funcref(self, "make_native")
	var goes_on = not seen["fault"] and kithost.start()
	while goes_on and seen["scenes"].size() < 50:
		var node = kithost.scene_node
		seen["scenes"].append([kithost.scene["id"], node.name, nodes_of(node)])
		seen["world"] = nodes_of(kithost.world_node)
		seen["width"] = kithost.texture("tiles").get_width()
		goes_on = kithost.next()
	print("SEEN ", to_json(seen))
	quit()
"""


@pytest.fixture
def keep(source_dir, tmp_path):
    return shutil.copytree(source_dir / "games/keep", tmp_path / "keep")


@pytest.fixture
def export(kithost, tmp_path):
    def write(game):
        kithost("export", game, tmp_path / "project/game")
        return json.loads((tmp_path / "project/game/export.json").read_text())

    return write


@pytest.fixture
def walk(source_dir, tmp_path):
    godot = shutil.which("godot3-server")
    if not godot:
        pytest.skip("needs godot3-server")

    def run(*arguments):
        project = tmp_path / "project"
        shutil.copy(source_dir / "sdk/godot/kithost.gd", project)
        (project / "project.godot").write_text("config_version=4\n")
        (project / "sprite.tscn").write_text(
            '[gd_scene format=2]\n[node name="own" type="Sprite"]\n'
        )
        (project / "walk.gd").write_text(WALK)
        result = subprocess.run(
            [godot, "--path", project, "--script", "walk.gd", *arguments],
            env=os.environ | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)},
            capture_output=True,
            text=True,
            timeout=60,
        )
        said = result.stdout + result.stderr
        assert "SEEN" in said, said
        assert "SCRIPT ERROR" not in said, said
        return json.loads(re.search(r"SEEN (.*)", said)[1])

    return run


def scene_of(exported, name):
    return next(scene for scene in exported["scenes"] if scene["id"] == name)


def test_instances_come_merged_and_placed(export, keep):
    exported = export(keep)
    assert (exported["kithost"], exported["format"], exported["flow"]["start"]) == (
        "export",
        1,
        "title",
    )
    named = {each["name"]: each for each in scene_of(exported, "courtyard")["entities"]}
    assert named["cellar-door"]["fields"] == {"open": False}  # Its archetype's.
    place = named["guard"]["components"]["transform"]  # By `place: west-post`.
    assert (place["x"], place["y"]) == (3, 3)
    assert "player" in [each["name"] for each in exported["world"]["entities"]]
    discarded = [
        each["components"].get("instance", {}) for each in scene_of(exported, "intro")["entities"]
    ]
    assert "rain" in [each.get("archetype") for each in discarded]


def test_it_has_plugins_content_and_tiled_maps_and_no_path_of_this_machine(
    export, source_dir, tmp_path
):
    exported = export(source_dir / "games/valley")
    assert "trout" in exported["content"]["inventory.item"]
    assert any(path.endswith(".tmx") for path in exported["files"])
    for files in exported["assets"].values():
        assert all((tmp_path / "project/game/assets" / file).stat().st_size for file in files)
    assert "fishing" in exported["assets"]
    assert str(source_dir) not in json.dumps(exported)
    assert export(source_dir / "games/valley") == exported


def test_scenes_that_are_discarded_have_what_kept_ones_have(export, make_game):
    game = make_game("{game.engine: {config: {sceneFlow: {start: first}}}}")
    (game / "content/scenes").mkdir(parents=True)
    for name, on_leave in {"first": "keep", "a": "keep", "b": "discard", "c": "discard"}.items():
        scene = {"onLeave": on_leave, "instances": [{"id": "post", "at": [3, 4], "tags": ["x"]}]}
        (game / f"content/scenes/{name}.json").write_text(json.dumps(scene))
    exported = export(game)

    def posts_in(scene):
        entities = scene_of(exported, scene)["entities"]
        return [each["components"] for each in entities if each["name"] == "post"]

    assert posts_in("a")[0]["transform"]["y"] == 4
    assert posts_in("a") == posts_in("b") == posts_in("c")


def test_a_game_with_no_scenes_has_main(export, meadow):
    exported = export(meadow)
    assert [scene["id"] for scene in exported["scenes"]] == [exported["flow"]["start"]] == ["main"]


def test_exporting_again_replaces_only_its_own_files(kithost, export, keep, tmp_path):
    out = tmp_path / "project/game"
    (keep / "content/assets/spare.txt").write_text("spare")
    export(keep)
    (out / "assets/tiles.png.import").write_text("theirs")
    (keep / "content/assets/spare.txt").unlink()
    export(keep)
    assert (out / "assets/tiles.png.import").exists()
    assert not (out / "assets/spare.txt").exists()

    (out / "export.json").write_text('{"mine": true}')
    assert kithost.faults("export", keep, out) == [("would-lose-files", None)]
    assert (out / "export.json").read_text() == '{"mine": true}'


def test_a_faulty_game_is_not_exported(kithost, keep, tmp_path):
    (keep / "content/scenes/pause.yaml").write_text("native: [3]\n")
    assert ("wrong-type", 1) in kithost.faults("export", keep, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_godot_walks_the_keep_and_spawns_its_instances(export, walk, keep):
    export(keep)
    seen = walk()
    assert (seen["fault"], seen["missing"]) == ("", "res://nowhere/export.json cannot be read")
    scenes = {scene: nodes for scene, _, nodes in seen["scenes"]}
    assert list(scenes) == ["title", "intro", "courtyard", "cellar", "keep", "credits"]
    assert ["larder", 16, 160, "Sprite", []] in scenes["cellar"]
    assert ["key", 17 * 16, 7 * 16, "Node2D", ["pickup"]] in scenes["courtyard"]
    for scene in ("courtyard", "cellar", "keep"):
        written = (keep / f"content/scenes/{scene}.yaml").read_text()
        torches = [node for node in scenes[scene] if node[0].startswith("torch")]
        assert len(torches) == written.count("archetype: torch") > 0
    assert [node[0] for node in seen["world"]] == ["player"]
    assert seen["width"] == int.from_bytes((keep / "content/assets/tiles.png").read_bytes()[16:20])


def test_godot_hands_a_native_scene_to_its_adapter(export, walk, keep, tmp_path):
    with (keep / "content/scenes/cellar.yaml").open("a") as scene:
        scene.write("native: res://sprite.tscn\n")
    exported = export(keep)
    assert walk()["scenes"][3] == ["cellar", "own", []]
    adapted = walk("--adapt")["scenes"]
    assert (adapted[3][1], adapted[4][0]) == ("adapted-cellar", "keep")

    (tmp_path / "project/game/export.json").write_text(json.dumps(exported | {"format": 2}))
    assert "newer format" in walk()["fault"]


def test_a_file_in_a_folders_way_stops_it_before_anything_is_moved(kithost, source_dir, tmp_path):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets/sprites").write_text("mine")
    faults = kithost.faults("export", source_dir / "games/keep", tmp_path)
    assert faults == [("would-lose-files", None)]
    assert [path.name for path in tmp_path.rglob("*")] == ["assets", "sprites"]
