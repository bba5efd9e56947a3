"""Sprites, sounds and panels. The README's examples are the game that most of these play."""

import json
import re
from pathlib import Path

import kithost
import pytest
from sketch import png, refusal, save_and_load

README = (Path(__file__).parents[1] / "README.md").read_text()
KITS = "presentation: {}, dialogue: {}, shop: {}, weather: {}"


@pytest.fixture
def town(sketch):
    sketch.kits(f"game.engine: {{config: {{sceneFlow: {{start: town}}}}}}, {KITS}")
    for path, text in re.findall(r"```yaml\n# content/(\S+)\n(.*?)```", README, re.S):
        if "stall" not in path:  # test_options.py plays that one.
            sketch.write(path, text)
    for name in ("sheet.png", "ui.png", "hero.png", "slime.png"):
        sketch.write(f"assets/{name}", png(96, 96))
    for name in ("step.ogg", "waltz.ogg", "pixel.woff2"):
        sketch.write(f"assets/{name}", b"unread")
    tags = [{"name": name, "from": 0, "to": 0} for name in ("walk-right", "attack")]
    sheet = {"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {"frameTags": tags}}
    for name in ("hero", "slime"):
        sketch.write(f"assets/{name}.json", json.dumps(sheet))
    sketch.write("weather", "seasons: {spring: &a {sunny: 1}, summer: *a, fall: *a, winter: *a}")
    sketch.write("scenes/town", "instances: [{id: ann, at: [1, 2], talk: hello}]")
    sketch.write("archetypes/farmer", "{spriteRef: farmer, components: {bag: {money: 25}}}")
    sketch.write("world", "instances: [{id: player, archetype: farmer, set: {stamina: 70}}]")
    sketch.write("text/en", "{seasons: {spring: Spring}, weather: {sunny: Fair}, egg: Egg}")
    sketch.write("text/fr", "{seasons: {spring: Printemps}, weather: {sunny: Beau}, egg: Œuf}")
    sketch.write("items/egg", "{title: egg, price: 10, spriteRef: coin}")
    sketch.write("items/gem", "{price: 100}")
    sketch.write("shops/stall", "{stock: [egg, gem], buys: [egg]}")
    sketch.write("quests/eggs", "{title: Eggs, objectives: [{id: find, text: Find, count: 3}]}")
    sketch.write(
        "scripts/menus",
        "rules: [{then: [{push_scene: pause}, {push_scene: bag}, {load_scene: inn}]}]",
    )
    sketch.write(
        "dialogues/hello",
        """
        start: a
        nodes:
          a: {text: Hello, next: b}
          b: {text: Well, next: c}
          c: {text: Tea?, choices: [{id: "yes", text: Please}, {id: "no", text: Never}]}
        """,
    )
    return sketch


def panel(game, name):
    return next((each for each in game.call("get_panels") if each["id"] == name), None)


def leaves(node):
    return [
        leaf for item in node["items"] for leaf in (leaves(item) if "items" in item else [item])
    ]


def texts(game, name):
    return [item["text"] for item in leaves(panel(game, name))]


def button(game, name, text):
    return next(item for item in leaves(panel(game, name)) if item["text"] == text)


def send(game, command, **options):
    return game.command(command["verb"], command["args"], player=True, **options)


def refused(game, command):
    return refusal(game, command["verb"], **command["args"])


def test_the_examples_check_clean(town):
    assert town.diagnostics() == []


def test_short_forms_are_written_out(town):
    sprites = town.open().call("get_sprites")
    coin = sprites["coin"]
    assert (coin["width"], coin["height"], coin["loop"]) == (16, 16, True)
    assert coin["frames"][3] == {
        "durationTicks": 5,
        "layers": [
            {"type": "image", "src": "sheet", "crop": [48, 32, 16, 16], "flip": False}
            | {"x": 0, "y": 0, "width": 16, "height": 16}
        ],
    }
    farmer = sprites["farmer"]
    assert farmer["frames"] == farmer["clips"]["face-down"]["frames"]
    left = farmer["clips"]["walk-left"]["frames"][1]["layers"][0]
    assert (left["crop"], left["flip"], left["x"]) == ([16, 24, 16, 24], True, 0)
    lamp = sprites["lamp"]
    assert lamp["frames"][0]["layers"][0]["type"] == "rect"
    assert lamp["clips"]["flicker"] == {
        "frames": [lamp["frames"][each] for each in (1, 0, 1)],
        "loop": False,
    }


def test_an_image_layer_is_left_its_own_size_and_a_bare_image_fills_the_sprite(town):
    town.write("sprites/bare", "image: sheet")
    town.write(
        "sprites/own", "{layers: [{src: sheet, x: 2}], clips: {back: {frames: [0], flip: true}}}"
    )
    sprites = town.open().call("get_sprites")
    layer = {"type": "image", "src": "sheet", "x": 0, "y": 0, "flip": False}
    assert sprites["bare"]["frames"][0]["layers"] == [layer | {"width": 16, "height": 16}]
    assert sprites["own"]["frames"][0]["layers"] == [layer | {"x": 2}]
    assert sprites["own"]["clips"]["back"]["frames"][0]["layers"] == [
        layer | {"x": 2, "flip": True, "fromRight": True}
    ]


def test_a_lone_placeholder_is_not_taken_for_a_misspelt_key(town):
    town.write("text/en", "quest: {title: Errands}").write("text/fr", "quest: {title: Courses}")
    assert town.faults() == []
    town.write("panels/counter", "{hud: true, items: [quest.titel]}")
    assert town.faults() == ["counter.yaml:1 unknown-text"]


def test_a_file_wins_over_a_tone(town):
    town.write("assets/bell.wav", b"ding").write("sounds/bell", "{src: bell, wave: square}")
    game = town.open()
    assert game.call("get_sounds") == {
        "bell": {"src": "bell", "gain": 1},
        "blip": {"wave": "square", "frequency": 660, "duration": 0.08, "gain": 0.2, "slide": 220},
        "step": {"src": "step", "gain": 0.6, "pitchVariation": 0.1},
        "waltz": {"src": "waltz", "gain": 0.5},
    }
    heard, before = game.watch("sound-play"), game.hash()
    game.call("play_sound", "bell")
    assert [each.data["sound"] for each in heard] == ["bell"]
    assert game.hash() == before


def test_a_scene_loads_the_images_of_what_it_may_show(town):
    for name in ("own", "item", "menu", "spare"):
        town.write(f"assets/{name}.png", b"pixels").write(f"sprites/{name}", f"image: {name}")
    town.write("items/gem", "{price: 100, spriteRef: item}")
    town.write("scenes/town", "instances: [{id: ann, spriteRef: own}]")
    town.write("panels/quests", "items: [{label: x, sprite: menu}]")
    (town.folder / "content/theme.yaml").unlink()
    scenes = {each["id"]: each for each in town.open().flow["scenes"]}
    assert scenes["town"]["assets"] == ["item.png", "own.png", "sheet.png"]
    assert scenes["pause"]["assets"] == ["menu.png"]


def test_an_instance_has_its_own_sprite(town, tmp_path):
    town.write("scenes/town", "instances: [{id: ann, spriteRef: coin}]")
    game = town.open()
    assert game.get("ann.spriteRef") == "coin"
    game.call("set_sprite", "lamp", target="ann")
    save_and_load(game, tmp_path)
    assert game.get("ann.spriteRef") == "lamp"
    game.call("play_clip", "walk-down", target="player")
    assert game.get("player.clip") == "walk-down"


def test_without_the_kit_a_game_hashes_the_same_and_is_told_what_to_add(sketch):
    sketch.write("archetypes/lamp", "spriteRef: lamp")
    sketch.write("world", "instances: [{id: player, archetype: lamp}]")
    (fault,) = sketch.kits("game.engine: {}").diagnostics()
    assert (fault["code"], fault["severity"], fault["line"]) == ("missing-kit", "warning", 1)
    assert "presentation" in fault["hint"]
    plain = sketch.open()
    sketch.write("sprites/lamp", "layers: [{color: gold}]")
    dressed = sketch.kits("presentation: {}, input: {}").open()
    plain.step(5)
    dressed.step(5)
    assert plain.hash() == dressed.hash()


def test_the_hud_follows_the_world_and_the_language(town):
    game = town.open()
    game.step(40)
    assert [each["id"] for each in game.call("get_panels")] == ["status"]
    assert texts(game, "status") == ["Spring 1, 7:00", "Fair", "25", "Stamina"]
    assert leaves(panel(game, "status"))[3] == {
        "type": "bar",
        "text": "Stamina",
        "value": 70,
        "max": 100,
        "color": "green",
    }
    game.call("set_setting", language="fr")
    assert texts(game, "status")[:2] == ["Printemps 1, 7:00", "Beau"]


def test_what_a_path_gives_is_not_expanded_again(town):
    town.write("world", "instances: [{id: player, set: {stamina: 1, motto: '{actor.stamina}'}}]")
    town.write("panels/status", "{hud: true, items: ['{motto} {input:use}', =actor.motto]}")
    game = town.open()
    assert texts(game, "status") == ["{actor.stamina} {input:use}", "{actor.stamina}"]
    game.set("player.motto", "egg")
    assert texts(game, "status")[1] == "egg"


def test_a_dialogue_is_played_and_a_late_click_is_refused(town):
    game = town.open()
    game.call("interact", "ann")
    assert game.call("in_modal_panel")
    assert panel(game, "dialogue")["title"] == "ann"
    first = button(game, "dialogue", "Continue")["command"]
    assert send(game, first)["finished"]
    assert refused(game, first) == "no-such-button"
    send(game, button(game, "dialogue", "Continue")["command"])
    assert texts(game, "dialogue") == ["Tea?", "Please", "Never"]
    chosen = game.watch("dialogue-choice")
    send(game, button(game, "dialogue", "Never")["command"])
    assert [each.data["choice"] for each in chosen] == ["no"]
    assert not game.call("in_modal_panel")
    assert refused(game, first) == "not-shown"


def test_a_shop_sells_by_key_in_any_language(town):
    hashes = set()
    for language, title in (("en", "Egg"), ("fr", "Œuf")):
        game = town.open()
        game.call("set_setting", language=language)
        game.call("open_shop", "stall")
        egg = button(game, "shop", title)
        assert (egg["key"], egg["detail"], egg["sprite"]) == ("buy/stall/egg", "10", "coin")
        assert refused(game, button(game, "shop", "gem")["command"]) == "disabled"
        send(game, egg["command"])
        send(game, egg["command"])
        assert refused(game, egg["command"]) == "disabled"
        send(game, button(game, "shop", f"Sell {title}")["command"])
        assert (game.call("count_item", "egg"), game.get("player.money")) == (1, 15)
        send(game, panel(game, "shop")["back"])
        assert panel(game, "shop") is None
        hashes.add(game.hash())
    assert len(hashes) == 1


def test_a_modal_panel_or_a_pause_covers_what_is_beneath(town):
    game = town.open()
    game.call("open_shop", "stall")
    leave = button(game, "shop", "Leave")["command"]
    game.call("push_scene", "pause", below="run")
    assert refused(game, leave) == "covered"
    send(game, panel(game, "pause")["back"])
    game.call("push_scene", "bag")
    assert not panel(game, "shop")["modal"]
    assert not button(game, "shop", "Leave")["enabled"]
    assert refused(game, leave) == "covered"
    game.call("pop_scene")
    assert send(game, leave)["finished"]


def test_the_bag_quests_and_settings(town):
    town.write("items/egg", "{title: egg, stack: 2, price: 1}")
    game = town.open()
    game.call("push_scene", "bag")
    assert texts(game, "bag") == ["Nothing yet."]
    game.call("give_item", "egg", count=3)
    slots = leaves(panel(game, "bag"))
    assert [(each["key"], each["detail"]) for each in slots] == [
        ("use/egg", "2"),
        ("use/egg#2", "1"),
    ]
    used = game.watch("item-used")
    send(game, slots[1]["command"])
    assert len(used) == 1
    game.call("start_quest", "eggs")
    game.call("push_scene", "pause")
    assert texts(game, "quests") == ["Eggs", "Find"]
    assert button(game, "pause", "0.8")["selected"]
    send(game, button(game, "pause", "0.4")["command"])
    assert game.call("get_volume") == 0.4
    assert [each["text"] for each in leaves(panel(game, "pause")) if each["selected"]] == ["0.4"]


def test_a_press_has_a_players_limits_and_is_the_actors_own(town):
    town.write("world", "instances: [{id: player, set: {stamina: 1}}, {id: bo, set: {stamina: 2}}]")
    town.write(
        "panels/status",
        """
        hud: true
        if: {var: actor.stamina, eq: 2}
        items:
          - {button: gift, then: [{give_item: egg}]}
          - {button: cheat, then: [{buy: {item: egg, shop: stall}}]}
          - {button: again, then: [{press_button: {panel: status, key: again}}]}
        """,
    )
    game = town.open()

    def press(key):
        return game.command(
            "press_button", {"panel": "status", "key": key}, player=True, sender="bo"
        )

    assert refusal(game, "press_button", panel="status", key="gift") == "not-shown"
    assert press("gift")["finished"]
    assert game.call("count_item", "egg", owner="bo") == 1
    assert press("cheat")["code"] == "not-open"
    assert press("again")["code"] == "too-deep"
    with pytest.raises(kithost.Refused, match="back"):
        game.command("leave_panel", {"panel": "status"}, player=True, sender="bo")


def test_a_hook_can_refuse_a_press(town):
    town.write("hooks/no", "{hook: before-button-press, match: {button: Resume}, cancel: true}")
    game = town.open()
    game.call("push_scene", "pause")
    assert refused(game, button(game, "pause", "Resume")["command"]) == "cancelled"


def test_a_whole_personal_row_reaches_state_without_its_text(town):
    town.write(
        "panels/status",
        """
        hud: true
        with: {bag: get_inventory}
        items: [{list: bag.slots, items: [{button: keep, then: [{set_state: {kept: =row}}]}]}]
        """,
    )
    game = town.open()
    game.call("give_item", "egg")
    send(game, button(game, "status", "keep")["command"])
    assert game.get("player.kept.item") == "egg"
    assert "Egg" not in str(game.get("player.kept"))


def test_check_finds_the_faults_of_panels(town):
    town.write("scenes/bag", "ui: [bag, bagg]")
    town.write("panels/spare", "items: []")
    town.write(
        "panels/bag",
        """
        with: {bag: get_inventory, settings: get_settings, oops: pop_scene}
        items:
          - "{bag.monye}"
          - {button: a, enabled: {var: settings.volume}}
          - {list: bag.slots, items: [{button: b, then: [{set_state: {last: =row.title}}]}]}
          - {button: a}
          - {label: c, sprite: coim}
          - {label: d, then: []}
          - {text: e}
          - {list: bag, items: []}
          - {label: f, if: {var: settings.volume}}
          - "{bag.money|clock}"
          - {bar: g, value: actor.stamnia, max: 1}
          - {list: get_qests, items: []}
        """,
    )
    assert town.faults() == sorted(
        [
            "bag.yaml:1 dangling-reference",
            "bag.yaml:1 not-allowed",
            "bag.yaml:3 unknown-field",
            "bag.yaml:4 not-allowed",
            "bag.yaml:5 not-allowed",
            "bag.yaml:6 duplicate-id",
            "bag.yaml:7 dangling-reference",
            "bag.yaml:8 unknown-key",
            "bag.yaml:9 missing-key",
            "bag.yaml:9 unknown-key",
            "bag.yaml:10 wrong-type",
            "bag.yaml:12 bad-value",
            "bag.yaml:13 unknown-path",
            "bag.yaml:14 unknown-verb",
            "spare.yaml:0 unused-panel",
        ]
    )


def test_check_finds_the_faults_of_sprites(sketch):
    sketch.kits("presentation: {}, farming: {}, placement: {}")
    sketch.write("archetypes/elf", "spriteRef: gone").write("buildings/hut", "spriteRef: gone")
    sketch.write("world", "instances: [{id: player, spriteRef: gone}]")
    sketch.write("items/kale", "spriteRef: gone")
    sketch.write(
        "crops/kale", "seed: false\nstages:\n- {id: a, spriteRef: gone}\n- {spriteRef: bad}"
    )
    sketch.write(
        "sprites/bad",
        """
        frames:
          - {image: lost}
          - {layers: [{radius: 2}]}
          - {layers: [{color: red, flip: true}]}
          - {cell: [0, 0]}
        clips:
          a: [4]
          b: {frames: [0], count: 2}
        """,
    )
    assert sketch.faults() == [
        "bad.yaml:2 dangling-reference",
        "bad.yaml:3 missing-key",
        "bad.yaml:4 unknown-key",
        "bad.yaml:5 missing-key",
        "bad.yaml:7 no-such-frame",
        "bad.yaml:8 conflicting-keys",
        "elf.yaml:1 dangling-reference",
        "hut.yaml:1 dangling-reference",
        "kale.yaml:1 dangling-reference",
        "kale.yaml:3 dangling-reference",
        "kale.yaml:4 unnamed-stage",
        "world.yaml:1 dangling-reference",
    ]


@pytest.mark.parametrize("junk", ["7", "[[]]", "{a: {}}", "x", "''", "null", "{}", "-1e300"])
def test_any_shape_gets_diagnostics_and_no_crash(sketch, junk):
    def filled(keys):
        return "{" + ", ".join(f"{key}: {junk}" for key in keys.split()) + "}"

    items = ", ".join(
        filled(f"{kind} with key if sprite as items empty then value")
        for kind in ("label", "bar", "button", "grid", "list")
    )
    sketch.kits("presentation: {}").write("scenes/a", filled("ui"))
    sketch.write("panels/a", f"items: [{items}, {junk}]")
    sketch.write("panels/b", filled("title with items back order key"))
    sketch.write("sprites/a", filled("size frames clips image"))
    sketch.write("sprites/b", filled("layers cell count width")).write("sprites/c", junk)
    codes = {each["code"] for each in sketch.diagnostics()}
    assert codes
    assert "kit-failed" not in codes
