"""An edit in play compiles again the kits that read what it changes, and only those."""

import pytest
from support import TEST_KITS, VALLEY


@pytest.fixture
def library(sketch):
    sketch.kits("game.engine: {config: {sceneFlow: {start: hall}}}, reader: {}, calendar: {}")
    sketch.write("notes/first", "pages: 3")
    sketch.write("posters/fair", "{title: Fair, size: 1, parts: [{title: Games, size: 2}]}")
    sketch.write("flyers/lost", "{}")
    sketch.write("scenes/hall", "{}")
    sketch.write("scenes/quiet", "world: {kit: reader, config: {mood: 1}}")
    sketch.write("scenes/slow", "world: {kit: calendar, config: {ticksPerDay: 5000}}")
    return sketch.open(kit_paths=[TEST_KITS])


@pytest.fixture
def compiles(library, caplog):
    """Calls a verb, and gives how often the stranger's kit compiled."""

    def call(verb, *primary, **arguments):
        caplog.clear()
        library.call(verb, *primary, **arguments)
        library.step()
        return sum("compiling" in message for message in caplog.messages)

    return call


def test_a_kit_compiles_again_only_for_what_it_read(compiles):
    assert compiles("patch_data", target="note/first", merge={"pages": 4}) == 1
    assert compiles("set_config", kit="reader", mood=2) == 1
    assert compiles("set_config", kit="calendar", ticksPerDay=77) == 0
    assert compiles("add_data", target="archetype/rock", data={}) == 0
    assert compiles("patch_data", target="poster/fair", merge={"size": 9}) == 0
    assert compiles("patch_data", target="poster/fair", merge={"title": "Fete"}) == 1
    assert compiles("patch_data", target="poster/fair", merge={"parts": [{"title": "Race"}]}) == 1
    assert compiles("add_data", target="poster/blank", data={"size": 1}) == 0
    assert compiles("patch_data", target="flyer/lost", merge={"cat": True}) == 0
    assert compiles("add_data", target="flyer/other", data={}) == 0
    assert compiles("add_data", target="flyer/sale", data={}) == 1
    assert compiles("remove_data", "flyer/sale") == 1


def test_what_a_kit_kept_stays_right_through_a_long_run_of_edits(library):
    for pages in range(4, 80):
        library.call("patch_data", target="note/first", merge={"pages": pages})
        library.call("set_config", kit="calendar", ticksPerDay=pages)
        library.call("add_data", target=f"archetype/rock{pages}", data={})
        assert library.call("pages") == pages
    library.call("patch_data", target="note/first", merge={"pages": 3})
    assert library.call("pages") == 3


def test_a_text_shows_a_config_that_the_engine_never_compiled(library):
    before = library.call("get_text", "{config.reader.mood}")
    library.call("set_config", kit="reader", mood=2)
    assert (before, library.call("get_text", "{config.reader.mood}")) == ("0", "2")


def test_a_scenes_config_is_compiled_once(compiles):
    visits = [compiles("load_scene", scene) for scene in ("quiet", "slow", "hall") * 2]
    assert visits == [1, 0, 0, 0, 0, 0]


EDITS = {
    "a price": ("item/parsnip", {"price": 777}),
    "a shop": ("shop/store", {"stock": {"hay": {"price": 3}, "bread": None}}),
    "a crop": ("crop/parsnip", {"seasons": ["winter"]}),
    "a picture": ("item/parsnip_seed", {"spriteRef": "potato"}),
    "a text that the engine compiles": ("shop/store", {"title": "Day {day}"}),
    "the clock": ("config/calendar", {"ticksPerDay": 40}),
    "the tick rate": ("config/game.engine", {"tick": {"hz": 10}}),
}


def outcome(game):
    game.step(120)
    state = game.state()
    return game.call("get_shop", "store"), game.tick_rate, state["entities"], state["kits"]


@pytest.mark.parametrize("chosen", [*([name] for name in EDITS), list(EDITS)], ids=str)
def test_edits_give_the_game_that_compiling_everything_would(open_game, chosen):
    patches = [{"target": EDITS[name][0], "merge": EDITS[name][1]} for name in chosen]
    edited, compiled = open_game(VALLEY), open_game(VALLEY, patches=patches)
    for patch in patches:
        edited.call("patch_data", **patch)
    assert outcome(edited) == outcome(compiled)
