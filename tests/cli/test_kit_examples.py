"""Follows the whole game with which a kit's README opens."""

import os

import pytest
from guide_support import follow

KITS = "behavior effects game.engine grid input intent motion movement presentation"


@pytest.mark.parametrize("kit", KITS.split())
def test_the_example_works_as_shown(source_dir, build_dir, tmp_path, kit):
    user = {**os.environ, "HOME": str(tmp_path), "PATH": f"{build_dir}/bin:{os.environ['PATH']}"}
    assert follow(source_dir / "kits" / kit / "README.md", tmp_path, user)
