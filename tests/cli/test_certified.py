"""Every bundled kit and plugin passes `kithost kit verify`."""

import os
from pathlib import Path

import pytest

BUNDLED = sorted(path.parent.name for path in Path(__file__).parents[2].glob("kits/*/kit.yaml"))
PLUGINS = sorted(path.parent.name for path in Path(__file__).parents[2].glob("plugins/*/kit.yaml"))
CHECKS = {
    *("manifest", "two-runs", "side-by-side", "save-load", "fork", "reload"),
    *("every-tick", "long-run", "settings"),
}


@pytest.mark.parametrize("kit", BUNDLED + PLUGINS)
def test_a_bundled_kit_passes_with_everything_exercised(kithost, bundled_kits, kit):
    if kit == "moon" and not (bundled_kits / "../plugins/moon").exists():
        pytest.skip("there is no cargo")
    # The sanitizers make a run some twenty times slower, and a short one cannot reach everything.
    is_short = bool(os.environ.get("KITHOST_SANITIZERS"))
    answer = kithost.json("kit", "verify", kit, *(("--ticks", 100) if is_short else ()))
    assert answer["diagnostics"] == []
    assert {each["name"] for each in answer["checks"] if each["status"] == "passed"} >= CHECKS
    assert is_short or answer["notExercised"] == []
