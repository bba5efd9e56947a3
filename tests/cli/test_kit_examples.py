"""Follows the example with which a kit's README opens."""

import os
import re

import pytest
from guide_support import follow

KITS = "behavior effects game.engine grid input intent motion movement presentation"
ADDED_TO_THE_STARTER = """animals calendar chance dialogue farming growth health inventory placement
routing shop weather"""


@pytest.mark.parametrize("kit", KITS.split())
def test_the_example_works_as_shown(source_dir, build_dir, tmp_path, kit):
    user = {**os.environ, "HOME": str(tmp_path), "PATH": f"{build_dir}/bin:{os.environ['PATH']}"}
    assert follow(source_dir / "kits" / kit / "README.md", tmp_path, user)


@pytest.mark.parametrize("kit", ADDED_TO_THE_STARTER.split())
def test_an_example_for_the_starter_game_opens_and_runs(kithost, source_dir, tmp_path, kit):
    readme = (source_dir / "kits" / kit / "README.md").read_text()
    example = readme.partition("`kithost new demo`")[2].partition("\n## ")[0]
    files = re.findall(r"```yaml\n# (content/\S+\.yaml)\n(.*?)```", example, re.DOTALL)
    assert files
    game = tmp_path / "demo"
    kithost("new", game)
    for added in re.findall(r"`kithost kit add demo (\S+)`", example):
        kithost("kit", "add", game, added)
    for name, text in files:
        (game / name).parent.mkdir(exist_ok=True)
        (game / name).write_text(text)
    with (game / "content/scenes/garden.yaml").open("a") as scene:
        scene.writelines(re.findall(r"```yaml\n(  - \{.*?)```", example, re.DOTALL))
    assert kithost.faults("check", game, status=0) == []
    assert kithost.faults("run", game, "--ticks", 100, status=0) == []
