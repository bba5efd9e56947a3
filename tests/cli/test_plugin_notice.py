"""What the player is told when a plugin's rule goes wrong."""

from play_support import Play


def test_a_page_that_comes_later_is_told_which_mod_went_wrong(kithost, make_game):
    game = make_game("{game.engine: {}}")
    files = {
        "game.yaml": "{id: modded, kits: {game.engine: {}}, plugins: [echo]}",
        "plugins/echo/kit.yaml": "{id: echo, version: 1.0.0}",
        "plugins/echo/content/scripts/echo.yaml": (
            "rules: [{when: [scene-entered, ping], then: {emit: ping}}]"
        ),
    }
    for name, text in files.items():
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_text(text)
    with Play([kithost.path, "play", game, "--port", 0]) as play:
        notice = play.join().next("notice")
        assert (notice["kind"], notice["key"]) == ("plugin-fault", "host.plugin-fault")
        assert notice["values"] == {"mod": "echo"}
        assert "script-stopped" in [each["code"] for each in play.end()["diagnostics"]]
