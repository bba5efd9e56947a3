"""A game's own words for what Kithost and its kits say."""

import pytest


@pytest.fixture
def shop(sketch):
    sketch.kits("game.engine: {}, inventory: {}, presentation: {}")
    sketch.write("world", "{vars: {said: ''}, instances: [{id: player, components: {bag: {}}}]}")
    sketch.write("items/egg", "{}")
    return sketch.write(
        "panels/stall",
        "{hud: true, items: [{button: Give, then: {take_item: {item: egg, count: 2}}}]}",
    )


def press(game):
    return game.call("press_button", panel="stall", key="Give")["message"]


@pytest.mark.parametrize("first", range(3))
def test_a_refusal_takes_the_most_particular_key(shop, first):
    owners = ["inventory.take_item", "inventory", "refusals"][first:]
    shop.write("text/fr", "\n".join(f"kithost.{each}.not-enough-items: {each}" for each in owners))
    assert press(shop.open()) == owners[0]


def test_a_refusal_has_its_verbs_arguments_and_leaves_the_hash_alone(shop):
    shop.write("text/en", "items: {egg: egg}")
    shop.write(
        "text/fr",
        """
        items: {egg: œuf}
        kithost.inventory.not-enough-items: >-
          Il faut {count, plural, one {# {item|items.*}} other {# {item|items.*}s}}.
        """,
    )
    shop.write(
        "scripts/echo",
        """
        rules:
          - then:
              - {press_button: {panel: stall, key: Give}, as: outcome}
              - set_state: {said: "=outcome.code + ':' + len(outcome.message)"}
        """,
    )
    english, french = shop.open(), shop.open()
    french.call("set_setting", language="fr")
    assert "needs 2" in press(english)
    assert press(french) == "Il faut 2 œufs."
    for game in (english, french):
        game.call("call", "echo")
    assert english.get("said").startswith("not-enough-items")
    assert english.hash() == french.hash()


def test_the_page_gets_the_users_language_then_the_games_and_never_a_third(sketch):
    sketch.kits("game.engine: {config: {language: de}}")
    sketch.write("text/de", "kithost.saves: {ok: Gut, back: Zurück}")
    sketch.write("text/pt", "kithost.saves: {ok: Certo, title: Jogos}")
    sketch.write("text/pt-BR", "kithost.saves: {title: Salvos}")
    game = sketch.write("text/en", "{}").write("text/ja", "kithost.saves.none: なし").open()
    game.call("set_setting", language="pt-BR")
    assert game.call("get_translations") == {
        "language": "pt-BR",
        "languages": ["de", "en", "ja", "pt", "pt-BR"],
        "messages": {"saves.title": "Salvos", "saves.ok": "Certo", "saves.back": "Zurück"},
    }
    game.call("set_setting", language="en")
    assert game.call("get_translations")["messages"] == {}
