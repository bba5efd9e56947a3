"""Python owns its process, so a third party's native plugin is not confined there."""

import shutil

import kithost
from support import TEST_KITS, command


def test_loading_one_warns_of_its_full_rights_until_the_user_accepts(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    game = tmp_path / "game"
    shutil.copytree(TEST_KITS / "intruder", game / "plugins/intruder")
    (game / "game.yaml").write_text("id: modded\nplugins: [intruder]\n")
    for options, warnings in [([], 1), (["--unconfined"], 0)]:
        caplog.clear()
        command("plugin", "trust", game, "intruder", *options)
        with kithost.Game(game) as world:
            world.step(3)
            assert world.get("intruder.count") == 3
        assert caplog.text.count("intruder runs with your full rights") == warnings
