"""What `check` says of broken images, and of parts that lie outside theirs."""

import json
from pathlib import Path

import pytest
from sketch import png

SVG = '<!-- <svg> --><svg xmlns="http://www.w3.org/2000/svg" stroke-width="3" {}></svg>'
# Each is 20 by 12 as a browser draws it.
IMAGES = {path.name: path.read_bytes() for path in (Path(__file__).parent / "images").iterdir()} | {
    "plain.png": png(20, 12),
    "misnamed.jpg": png(20, 12),
    "box.svg": SVG.format('viewBox="5,5 20 12"').encode(),
    "sized.svg": SVG.format('width="20px" height="12" viewBox="0 0 5 3"').encode(),
}


@pytest.fixture
def studio(sketch):
    return sketch.kits("presentation: {}")


def test_each_format_gives_its_size(studio):
    for name, data in IMAGES.items():
        crops = "".join(f"  - crop: [{x}, {y}, 4, 4]\n" for x, y in ((16, 8), (17, 8), (16, 9)))
        studio.write(f"assets/{name}", data)
        studio.write(f"sprites/{name}.yaml", f"image: {name}\nlayers:\n{crops}")
    expected = [f"{name}.yaml:{line} outside-image" for name in IMAGES for line in (4, 5)]
    assert studio.faults() == sorted(expected)


def test_a_broken_image_is_a_warning_where_it_is_named(studio):
    whole = png(20, 12)
    broken = {name: data[:-14] for name, data in IMAGES.items() if name != "plain.gif"} | {
        "hero.png": b"not a picture",
        "empty.png": b"",
        "pointer.png": b"version https://git-lfs.github.com/spec/v1\n",
        "flipped.png": whole[:45] + bytes([whole[45] ^ 1]) + whole[46:],
        "bare.svg": b"<svg></svg>",
    }
    for name, data in broken.items():
        studio.write(f"assets/{name}", data)
        studio.write(f"sprites/{name}.yaml", f"cell: [9, 9]\nimage: {name}")
    studio.write("assets/sky.png", b"sky").write("scenes/main", "title: Main\nbackground: sky")
    studio.write("assets/unused.png", b"unused")
    expected = [f"{name}.yaml:2 bad-asset" for name in (*broken, "main")]
    assert studio.faults() == sorted(expected)
    assert "hero.png" in studio.open().call("get_sprites")


def test_cells_strips_sheets_and_frames_are_held_to_their_image(studio):
    studio.write("assets/sheet.png", png(64, 32))
    studio.write(
        "sprites/hero",
        """
        image: sheet
        clips:
          fits: {cell: [0, 1], count: 4}
          low: {cell: [0, 2]}
          long:
            cell: [1, 0]
            count: 6
          far: {at: [49, 0]}
        """,
    )
    frames = [{"frame": {"x": x, "y": 0, "w": 16, "h": 16}} for x in (48, 64)]
    studio.write("assets/sheet.json", json.dumps({"frames": frames}).replace("}, {", "},\n{"))
    studio.write("sprites/imported", "file: ../assets/sheet.json")
    studio.write("theme", "frames:\n  panel: {image: sheet, crop: [60, 0, 8, 8], slice: 2}")
    places = ["hero.yaml:4", "hero.yaml:7", "hero.yaml:8", "sheet.json:2", "theme.yaml:2"]
    assert studio.faults() == [f"{place} outside-image" for place in places]
