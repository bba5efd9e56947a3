"""Builds the importer of docs/importers.md, and checks what the page says of it.

test_importers.py has the rules that hold for any importer.
"""

import os
import re
import shutil

import pytest
from guide_support import build_kit, cmake_project, follow, fragments
from plugin_support import Modded, write

# The page leaves the kit's own library to the reader. This one has an error to report.
KIT = """\
#include "kit.hpp"

namespace kits::charts {

class Charts final : public Kit<> {
 public:
  static void compile(const kh::Game& game) {
    for (const auto& chart : game.documents<ChartContent>()) {
      for (const kh::Node& line : chart.source["lines"].items()) {
        if (line.as_text() == "dragons") game.error(line, codes::wrong_type, "there are none");
      }
    }
  }
};

}  // namespace kits::charts

KITHOST_KIT(kits::charts::Charts)
"""

BAY = "content/charts/bay.txt"


@pytest.fixture(scope="module")
def page(source_dir):
    return source_dir / "docs/importers.md"


@pytest.fixture(scope="module")
def built(page, build_dir, tmp_path_factory):
    """The page's kit, compiled."""
    kit = tmp_path_factory.mktemp("importers") / "charts"
    follow(page, kit.parent, os.environ)
    (add_kit,) = fragments(page, "cmake")
    write(kit, {"CMakeLists.txt": cmake_project("charts", add_kit), "src/kit.cpp": KIT})
    build_kit(kit, build_dir)
    return kit


@pytest.fixture
def game(kithost, built, tmp_path):
    game = Modded(kithost, tmp_path / "game")
    game.kits += ", charts: {}"
    game.list()
    write(
        game.folder, {BAY: "sand\nreef\n", "kits/charts/kit.yaml": (built / "kit.yaml").read_text()}
    )
    for library in ("charts.so", "charts_importer.so"):
        shutil.copy(built / "build" / library, game.folder / "kits/charts")
    return game


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("sand\nreef\n", ["sand", "reef"]),
        ("sand\nreef", ["sand", "reef"]),
        ("sand\r\nreef\r\n", ["sand", "reef"]),
        ("\ufeffrécif\n", ["récif"]),
        ("\nsand\n\n12\n", ["", "sand", "", "12"]),
        ("", []),
    ],
)
def test_each_line_becomes_an_item(game, text, lines):
    write(game.folder, {BAY: text})
    assert game.check() == []
    assert game.document("chart/bay") == {"lines": lines}


def test_every_chart_is_imported(game):
    cove = {"content/charts/cove.yaml": "file: ../survey.dat", "content/survey.dat": "rock\n"}
    write(game.folder, cove)
    assert game.document("chart/bay") == {"lines": ["sand", "reef"]}
    assert game.document("chart/cove") == {"lines": ["rock"]}


def test_a_file_that_does_not_open_is_reported_once(game):
    write(game.folder, {"content/charts/atoll.yaml": "file: lost.txt"})
    assert game.faults() == [("unreadable-file", "content/charts/atoll.yaml", 1)]


def test_the_schemas_error_points_at_the_line(game):
    manifest = game.folder / "kits/charts/kit.yaml"
    manifest.write_text(manifest.read_text().replace("type: string", "type: string, maxLength: 4"))
    write(game.folder, {BAY: "sand\nreef\nshallows\nrock\n"})
    assert game.faults() == [("out-of-range", BAY, 3)]


def test_the_kits_error_points_at_the_line(game):
    write(game.folder, {BAY: "sand\n\ndragons\nrock\n"})
    assert game.faults() == [("wrong-type", BAY, 3)]


def test_a_patch_of_file_applies_before_the_import(game, page):
    other, none = re.findall(r"^\| `(merge: .*?)` \|", page.read_text(), re.MULTILINE)
    for patch, lines in (other, ["rock"]), (none, ["a"]):
        game.add("mod", f"target: chart/bay\n{patch}", files={"other.txt": "rock\n"}, listed=False)
        game.list("mod")
        assert game.check() == []
        assert game.document("chart/bay") == {"lines": lines}
