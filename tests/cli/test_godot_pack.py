"""The Godot adapter in a game that Godot has exported, which has resources and no other files."""

import json
import os
import re
import shutil
import subprocess

import pytest

PRESET = """\
[preset.0]
name="Linux"
platform="Linux/X11"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
patch_list=PoolStringArray()
[preset.0.options]
"""
LOOK = """\
extends SceneTree

func _init():
	var kithost = load("res://kithost.gd").new()
	root.add_child(kithost)
	var seen = {"fault": kithost.open("res://game")}
	seen["has_json"] = File.new().file_exists("res://game/export.json")
	if not seen["fault"] and kithost.start():
		seen["title"] = kithost.scene["title"]
		seen["nodes"] = kithost.scene_node.get_child_count() + kithost.world_node.get_child_count()
		seen["width"] = kithost.texture("dot").get_width()
	print("SEEN ", to_json(seen))
	quit()
"""
TITLE = 'The "hall" \\n \\ é\n門'


def test_the_adapter_reads_an_exported_pack(kithost, source_dir, tmp_path):
    if not shutil.which("godot3-server"):
        pytest.skip("needs godot3-server")
    game, project = tmp_path / "game", tmp_path / "project"
    for folder in "scenes", "assets":
        (game / "content" / folder).mkdir(parents=True)
    (game / "game.yaml").write_text(
        "id: hall\nkits: {game.engine: {config: {sceneFlow: {start: hall}}}}\n"
    )
    scene = {"title": TITLE, "instances": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [1, 0]}]}
    (game / "content/scenes/hall.json").write_text(json.dumps(scene))
    picture = shutil.copy(
        source_dir / "games/keep/content/assets/tiles.png", game / "content/assets/dot.png"
    )
    for _ in range(2):  # The second replaces the first.
        kithost("export", game, project / "game")
    shutil.copy(source_dir / "sdk/godot/kithost.gd", project)
    (project / "project.godot").write_text("config_version=4\n")
    (project / "export_presets.cfg").write_text(PRESET)
    (project / "look.gd").write_text(LOOK)

    def godot(*arguments):
        homes = dict.fromkeys(
            ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(tmp_path)
        )
        ended = subprocess.run(
            ["godot3-server", *arguments],
            cwd=tmp_path,
            env=os.environ | homes | {"LC_ALL": "C.UTF-8"},
            capture_output=True,
            text=True,
            timeout=120,
        )
        return ended.stdout + ended.stderr

    godot("--path", project, "--export-pack", "Linux", tmp_path / "game.pck")
    shutil.rmtree(project)
    said = godot("--main-pack", "game.pck", "--script", "res://look.gd")
    assert "SEEN" in said, said
    assert "SCRIPT ERROR" not in said, said
    assert json.loads(re.search(r"SEEN (.*)", said)[1]) == {
        "fault": "",
        "has_json": False,
        "title": TITLE,
        "nodes": 2,
        "width": int.from_bytes(picture.read_bytes()[16:20]),
    }
