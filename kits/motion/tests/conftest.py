import json

import pytest

LEGEND = {
    "/": {"kind": "rise"},
    "L": {"kind": "fall"},
    "a": {"kind": "low"},
    "b": {"kind": "high"},
    "-": {"kind": "plank"},
    "=": {"kind": "ice"},
    "v": {"kind": "notch"},
}
TILES = {
    "rise": {"collision": [[[0, 1], [1, 0], [1, 1]]]},
    "fall": {"collision": [[[0, 0], [1, 1], [0, 1]]]},
    "low": {"collision": [[[0, 1], [1, 0.5], [1, 1]]]},
    "high": {"collision": [[[0, 0.5], [1, 0], [1, 1], [0, 1]]]},
    "notch": {"collision": [[[0, 0], [0.5, 0.9], [1, 0], [1, 1], [0, 1]]]},
    "plank": {"oneWay": True},
    "ice": {"walkable": False},
}


@pytest.fixture
def level(sketch):
    """Opens a game of these instances on a map of these rows, with motion's config as keywords."""

    def open_level(rows, *instances, hz=30, **config):
        kits = {"motion": {"config": config}, "game.engine": {"config": {"tick": {"hz": hz}}}}
        sketch.kits(json.dumps(kits | {"grid": {}})[1:-1])
        sketch.write("maps/main", json.dumps({"rows": rows, "legend": LEGEND, "tiles": TILES}))
        return sketch.write("world", json.dumps({"instances": instances})).open()

    return open_level
