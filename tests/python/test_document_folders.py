"""A document's own folder may bring other content, and assets."""

import pytest
from sketch import png

PLANKS = png(16, 16)


@pytest.fixture
def shed(sketch):
    sketch.kits("presentation: {}, game.engine: {config: {sceneFlow: {start: yard}}}")
    sketch.write("scenes/yard", "instances: [{archetype: shed, at: [0, 0]}]")
    sketch.write("archetypes/shed/shed", "spriteRef: planks")
    sketch.write("archetypes/shed/sprites/planks", "image: wood/planks")
    sketch.write("archetypes/shed/assets/wood/planks.png", PLANKS)
    return sketch.write("archetypes/shed/drafts/old", "not read")


def test_what_it_brings_has_the_usual_ids(shed):
    assert shed.faults() == []
    game = shed.open()
    assert list(game.call("get_sprites")) == ["planks"]
    assert game.assets == {"wood/planks.png": len(PLANKS)}


@pytest.mark.parametrize(
    ("path", "text", "fault"),
    [
        ("sprites/planks", "image: wood/planks", "planks.yaml:0 duplicate-id"),
        ("assets/wood/planks.gif", b"other", "planks.gif:0 duplicate-id"),
    ],
)
def test_an_id_cannot_come_from_two_places(shed, path, text, fault):
    assert shed.write(path, text).faults() == [fault]


def test_folders_nest_only_once_so_a_loop_of_links_ends(shed):
    inner = shed.folder / "content/archetypes/shed/sounds/creak"
    shed.write(inner / "creak.yaml", "{}")
    (inner / "archetypes").symlink_to(shed.folder / "content/archetypes")
    assert shed.faults() == ["archetypes:0 unread-content"]
