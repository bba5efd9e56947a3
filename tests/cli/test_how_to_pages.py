"""Follows the how-to pages whose examples need no compiler and no browser."""

import os

import pytest
from guide_support import follow


@pytest.mark.parametrize("page", ["menus", "mod-recipes"])
def test_the_examples_work_as_shown(source_dir, build_dir, tmp_path, page):
    user = {**os.environ, "HOME": str(tmp_path), "PATH": f"{build_dir}/bin:{os.environ['PATH']}"}
    # Packing needs an installation, so test_installed.py goes on from that heading.
    until = "## Mod a game that you have only as a pack"
    assert follow(source_dir / "docs" / f"{page}.md", tmp_path, user, until)
