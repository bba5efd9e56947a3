"""What a view is told to play."""

import kithost
import pytest
from sketch import save_and_load


@pytest.fixture
def halls(sketch):
    sketch.kits("game.engine: {config: {sceneFlow: {start: town}}}, presentation: {}")
    for name in ("calm", "dark", "boss"):
        sketch.write(f"sounds/{name}", f"src: {name}").write(f"assets/{name}.ogg", b"OggS")
    scenes = {
        "town": "music: calm",
        "cave": "music: {sound: dark, fade: 3}",
        "field": "{}",
        "pause": "kind: interface",
        "map": "{kind: interface, music: dark}",
        "hush": "{kind: interface, music: {}}",
    }
    for name, text in scenes.items():
        sketch.write(f"scenes/{name}", text)
    return sketch


def after(game, verb, *primary, **args):
    game.call(verb, *primary, **args)
    game.step(3)
    return game.call("get_music")["sound"] or None


def test_the_topmost_scene_that_has_music_decides(halls):
    game = halls.open()
    assert after(game, "push_scene", "pause", below="hide") == "calm"
    assert after(game, "push_scene", "map") == "dark"
    assert after(game, "push_scene", "hush") is None
    assert [after(game, "pop_scene") for _ in range(3)] == ["dark", "calm", "calm"]
    assert after(game, "load_scene", "field", unload=False) is None
    assert after(game, "load_scene", "cave") == "dark"
    game.call("set_setting", musicVolume=0.25)
    assert game.call("get_music") == {"sound": "dark", "fade": 3, "volume": 0.25}


def test_chosen_music_lasts_until_a_scene_with_its_own_is_loaded(halls, tmp_path):
    game = halls.open()
    game.step(3)
    assert after(game, "play_music", "boss") == "boss"
    assert after(game, "push_scene", "map") == "dark"
    assert after(game, "pop_scene") == "boss"
    assert after(game, "load_scene", "field") == "boss"
    save_and_load(game, tmp_path)
    assert game.call("get_music")["sound"] == "boss"
    assert after(game, "load_scene", "town") == "calm"
    assert after(game, "stop_music", 4) is None
    assert game.call("get_music")["fade"] == 4
    assert after(game, "play_music") == "calm"


def test_a_scene_loads_its_music_and_a_slip_is_found(halls):
    scenes = halls.run("scenes", halls.folder, "assets", "cave")["scenes"]
    assert [each["file"] for each in scenes[0]["assets"]] == ["dark.ogg"]
    halls.write("scenes/town", "music: clam").write("scenes/cave", "music:\n  sound: drak")
    assert {"cave.yaml:2 dangling-reference", "town.yaml:1 dangling-reference"} <= set(
        halls.faults()
    )


def test_a_sound_has_a_pitch_and_lists_its_formats(halls):
    halls.write("sounds/boss", "{src: boss, pitch: 2, pitchVariation: 0.1}")
    game = halls.write("assets/boss.m4a", b"m4a").open()
    assert game.call("get_sounds")["boss"] == {
        **{"src": "boss", "files": ["boss.ogg", "boss.m4a"]},
        **{"gain": 1, "pitch": 2, "pitchVariation": 0.1},
    }
    with pytest.raises(kithost.Error):
        game.call("play_sound", "boss", pitch=0)
