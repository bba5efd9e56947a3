"""A large map reaches a viewport in chunks or whole, and after that only its changes do."""

import json

import pytest
from play_support import Play, Viewport, apply
from plugin_support import write

SIDE = 200
MAP = {
    "size": [SIDE, SIDE],
    "tileset": [{"kind": "grass"}, {"kind": "pond", "flags": {"water": True}}],
    "layers": [
        {"rows": [" ".join(str(1 + x % 2) for x in range(SIDE)) for y in range(SIDE)]},
        {"rows": ["0 1h"], "offset": [16, 32]},
    ],
}
FLOOD = "{for_each: =range(70), as: y, then: [{for_each: =range(70), as: x, then: [ACTION]}]}"


class ChunkedViewport(Viewport):
    def __init__(self, play):
        self.lists, self.chunks = {}, 0
        super().__init__(play, "?chunks=1")

    def read(self):
        message = super().read()
        if message["type"] == "chunk":
            self.chunks += 1
            numbers = self.lists.setdefault(tuple(message["path"]), [])
            assert message["start"] == len(numbers)
            for run in message["runs"]:
                numbers += [run] if run >= 0 else numbers[-1:] * -run
        elif message["type"] in ("snapshot", "frame"):
            apply(self.state, self.lists.items())
            self.lists = {}
        return message


@pytest.fixture
def play(kithost, tmp_path):
    flood = FLOOD.replace("ACTION", "{set_tile: {tile: '=[x, y]', kind: pond, scene: field}}")
    files = {
        "game.yaml": "id: w\nkits: {grid: {}, game.engine: {config: {sceneFlow: {start: field}}}}",
        "content/maps/field.json": json.dumps(MAP),
        "content/maps/hut.yaml": "rows: ['#.']",
        "content/scenes/field.yaml": "onLeave: discard",
        "content/scenes/hut.yaml": "{}",
        "content/scenes/menu.yaml": "kind: interface",
        "content/scripts/flood.yaml": f"rules: [{{then: [{flood}]}}]",
    }
    write(tmp_path / "wide", files)
    with Play([kithost.path, "play", tmp_path / "wide", "--port=0", "--inspect"]) as it:
        yield it


def test_every_viewport_keeps_what_get_map_gives(play):
    plain, chunked = play.join(), ChunkedViewport(play)
    assert chunked.hello["state"]["tiles"]["field"]["flags"] == []
    assert chunked.chunks > 4  # More than one for each list.

    def follow(verb, args, scene="field"):
        plain.call(verb, args, tool=True)
        for viewport in (plain, chunked):
            whole = viewport.call("get_map", scene)
            assert viewport.state["tiles"] == {scene: whole}
        return whole

    chunks = chunked.chunks
    assert follow("set_tile", {"tile": [2, 2], "kind": "pond"})["layers"][1]["cells"][1] == 2
    follow("set_tile", {"tile": [199, 199], "walkable": True})
    follow("push_scene", "menu")
    follow("pop_scene", None)
    assert follow("call", "flood")["flags"][69 * SIDE : 69 * SIDE + 71] == [4] * 70 + [11]
    follow("set_tile", {"tile": [2, 2], "reset": True})
    assert chunked.chunks == chunks
    assert follow("load_scene", "field")["flags"][0] == 11
    follow("load_scene", "hut", "hut")
    follow("load_scene", "field")
    assert (plain.snapshots, chunked.snapshots) == (1, 1)
