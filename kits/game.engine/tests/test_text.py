"""Plurals, numbers, the order of languages, and what `check` says of translations."""

import json
import re
from pathlib import Path

import pytest
from sketch import refusal

COINS = "{v.n, plural, =0 {no coins} one {# coin} other {# coins}}"


@pytest.fixture
def purse(sketch):
    sketch.kits("game.engine: {}, calendar: {config: {ticksPerDay: 1200}}")
    return sketch.write("world", "vars: {v: {n: 0, m: 2, word: egg}}")


def write_texts(sketch, **languages):
    """One line for each key, in the order given."""
    for name, texts in languages.items():
        lines = (f"{key}: {json.dumps(text)}" for key, text in texts.items())
        sketch.write(f"text/{name}", "\n".join(lines) or "{}")
    return sketch


def read(game, text, language=None, n=None):
    if language:
        game.call("set_setting", language=language)
    if n is not None:
        game.set("v.n", n)
    return game.call("get_text", text)


@pytest.mark.parametrize(
    ("text", "n", "shown"),
    [
        (COINS, 0, "no coins"),
        (COINS, 1, "1 coin"),
        (COINS, -1, "-1 coin"),
        (COINS, 1.0004, "1 coin"),
        (COINS, 1234.5, "1,234.5 coins"),
        (COINS, "many", "many coins"),
        ("{v.n|0.0, plural, one {# star} other {# stars}}", 1, "1.0 stars"),
        ("{v.n|0, plural, one {# star} other {# stars}}", 1.4, "1 star"),
        ("{v.n|plain,plural,other{#}}", 2024, "2024"),
        ("{ v.n , plural ,\n one {it's {v.word}}\n other {}\n} #1", 1, "it's egg #1"),
        ("{v.n, plural, other {# {v.m, plural, other {of #}} #}}", 5, "5 of 2 5"),
        ("{v.n, plural, other {{v.word} {{x}} {input:use}}}", 5, "egg {x} {input:use}"),
        ("{v.gone, plural, =0 {none} other {#}}", 5, "none"),
        ("{v.n, plural, one {only #}}", 5, "only 5"),
        ("{v.n} {v.n, plural, one {oops}", 5, "5 {v.n, plural, one {oops}"),
        ("{v.n, v.m} {{v.n, plural}} { v.n} # {v.n}", 5, "{v.n, v.m} {v.n, plural} { v.n} # 5"),
        ("{v.n} {v.n|plain}", 1234.56789, "1,234.568 1234.56789"),
        ("{v.n|0.00} {v.n|0}", 1.005, "1.01 1"),
        ("{v.n|0.00} {v.n|0}", 999.995, "1,000.00 1,000"),
        ("{v.n} {v.n|0.0}", -0.0001, "0 0.0"),
        ("{v.n}", 2**63 - 1, "9,223,372,036,854,775,807"),
        ("{v.n}", 1e21, "1,000,000,000,000,000,000,000"),
        ("{v.n}", 5e-324, "0"),
        ("{v.n|big.*} {v.m|big.*} {v.n|time}", 1000, "a grand 2 16:40"),
        ("{config.calendar.ticksPerDay} {config.game.engine.tick.hz}", 0, "1,200 30"),
    ],
)
def test_placeholders(purse, text, n, shown):
    game = write_texts(purse, en={"big.1000": "a grand"}).open()
    assert read(game, text, n=n) == shown


def test_a_game_with_no_text_files_shows_numbers_without_separators(purse):
    assert read(purse.open(), "{v.n} " + COINS, n=2024) == "2024 2024 coins"


def test_keys_named_after_categories_are_still_plain_keys(purse):
    game = purse.write("text/en", "door: {one: Left, other: Right}").open()
    assert [read(game, key) for key in ("door.one", "door")] == ["Left", "door"]


def test_plurals_follow_the_texts_language_and_numbers_the_users(purse):
    text = "{v.n, plural, one {# one} other {# other}}"
    game = write_texts(purse, en={"both": text, "own": text}, fr={"both": text}).open()
    shown = [read(game, key, "fr", 1.5) for key in ("both", "own", text)]
    assert shown == ["1,5 one", "1,5 other", "1,5 other"]


def test_a_deep_or_long_plural_is_refused_quickly(purse):
    game = purse.open()
    for text in ("{v.n, plural, other {" * 20000 + "} }" * 20000, "{v.n, plural, one {" * 20000):
        assert len(read(game, text)) > len(text) - 200


@pytest.mark.parametrize(
    ("files", "language", "order"),
    [
        ("pt-BR pt en", "pt-BR", "pt-BR pt en"),
        ("PT_br pt en", "pt-BR", "PT_br pt en"),
        ("pt en", "Pt_BR", "pt en"),
        ("pt-BR en", "pt", "pt-BR en"),
        ("pt-BR pt-PT en", "pt-AO", "pt-PT en"),
        ("es-419 es en", "es-MX", "es-419 es en"),
        ("no en", "no-NO", "no en"),
        ("zh-Hant zh-Hans zh en", "zh-TW", "zh-Hant zh en"),
        ("zh-Hant zh-Hans en", "zh", "zh-Hans en"),
        ("zh-CN zh-TW en", "zh-Hant", "zh-TW en"),
        ("sr-Latn sr-RS sr en", "sr-Latn-RS", "sr-Latn sr en"),
    ],
)
def test_the_order_of_languages(purse, files, language, order):
    """Each file lacks the keys of those that should come before it."""
    order = order.split()
    keys = [f"k{at}" for at in range(len(order))]
    texts = {
        name: dict.fromkeys(keys[: order.index(name) + 1] if name in order else keys, name)
        for name in files.split()
    }
    game = write_texts(purse, **texts).open()
    assert [read(game, key, language) for key in keys] == order
    assert refusal(game, "set_setting", language="fi") == "bad-value"


def test_the_games_language_may_be_regional(purse):
    purse.kits("game.engine: {config: {language: pt_br}}")
    game = write_texts(purse, de={}, en={"a": "en"}, pt={"a": "pt"}, **{"pt-BR": {}}).open()
    assert (game.settings["language"], read(game, "a", "de")) == ("pt-BR", "pt")


def test_a_plugins_config_fills_a_placeholder(purse):
    purse.write("../game.yaml", "id: sketch\nkits: {game.engine: {}}\nplugins: [easy]")
    purse.write(
        "../plugins/easy/kit.yaml",
        "id: easy\nversion: 1.0.0\nconfig: {properties: {lives: {type: integer, default: 9}}}",
    )
    write_texts(purse, en={"lives": "{config.easy.lives} lives"})
    assert (purse.faults(), read(purse.open(), "lives")) == ([], "9 lives")


@pytest.mark.parametrize(
    ("language", "text", "code", "words"),
    [
        ("ru", "{v.n, plural, one {a} few {b} other {c}}", "missing-plural-form", "needs for 0"),
        ("en", "{v.n, plural, one {a}}", "missing-plural-form", '"other"'),
        ("fr", "{v.n, plural, =1 {a} other {b}}", "missing-plural-form", '"one"'),
        ("cs", "{v.n|0.0, plural, other {b}}", "missing-plural-form", '"many"'),
        ("en", "{v.n, plural, zero {a} one {b} other {c}}", "bad-plural", "=0"),
        ("en", "{v.n, plural, one {a} other {b}", "bad-plural", "closing brace"),
        ("en", "{v.n, plural, uno {a} other {b}}", "bad-plural", "must begin with"),
        ("en", "{v.n, plural, one {a} one {b}}", "bad-plural", "twice"),
        ("en", "{v.n, plural one {a} other {b}}", "bad-plural", "comma"),
        ("en", "{v.n, plural, one a other b}", "bad-plural", "in braces"),
        ("en", "{v.n, select, a {an a} other {a b}}", "bad-plural", "only `plural`"),
        ("en", "{v.n, plurals, one {an a} other {a b}}", "bad-plural", "plural"),
        ("elvish", "{v.n, plural, one {a} other {b}}", "bad-plural", "not known"),
        ("en", "{v.nn}", "unknown-path", '"v.nn"'),
        ("en", "{v.n, plural, one {{cions}} other {}}", "unknown-path", '"cions"'),
        ("en", "{config.calendar.ticksPerDya}", "unknown-path", "ticksPerDya"),
        ("en", "{v.n|0,0}", None, ""),
        ("en", "{v.n|round}", "bad-value", "`0.00`"),
        ("en", "{v.n, plural, =1 {a} other {b}}", None, ""),
        ("fr", "{v.n, plural, one {a} other {b}}", None, ""),
        ("cs", "{v.n, plural, one {a} few {b} other {c}}", None, ""),
        ("ja", "{v.n, plural, other {#}} {self.any} {calendar.day}", None, ""),
    ],
)
def test_check_warns_of_a_fault_in_one_text(purse, language, text, code, words):
    found = write_texts(purse, **{language: {"first": "", "it": text}}).diagnostics()
    assert [(each["code"], each["severity"], each["line"]) for each in found] == (
        [(code, "warning", 2)] if code else []
    )
    assert all(words in each["message"] + each["hint"] for each in found)


def test_check_looks_inside_a_plural_where_it_is_used(purse):
    write_texts(purse, en={"a": "{event.dt, plural, one {} other {{config.calendar.nope}}}"})
    purse.write("scripts/it", "rules:\n- {when: tick, then: {notify: a}}")
    purse.write("scripts/own", "rules:\n- {then: {notify: '{v.n, plural, one {x y}}'}}")
    assert purse.faults() == ["en.yaml:1 unknown-path", "own.yaml:2 missing-plural-form"]


def test_check_compares_each_language_with_the_games_own(purse):
    write_texts(
        purse,
        en={"a": "{v.n} {v.m}", "b": COINS, "c": "C"},
        fr={"a": "{v.n|plain}", "b": "{v.n} sous", "d": "D"},
        **{"fr-CA": {"a": "{v.m} {v.n}"}, "en-GB": {}},
    )
    assert purse.faults() == [
        "en.yaml:3 missing-translation",
        "fr.yaml:1 placeholder-mismatch",
        "fr.yaml:3 missing-translation",
    ]


def test_a_half_done_language_is_one_warning(purse):
    english = {f"k{at:03}": "x" for at in range(300)}
    (fault,) = write_texts(purse, en=english, de={"k000": "y"}).diagnostics()
    assert (Path(fault["file"]).name, fault["line"]) == ("en.yaml", 2)
    assert '"de" lacks 299 texts, such as "k001"' in fault["message"]


def test_a_plugin_need_not_have_every_language(purse):
    purse.write("../game.yaml", "id: sketch\nkits: {game.engine: {}}\nplugins: [more]")
    purse.write("../plugins/more/kit.yaml", "id: more\nversion: 1.0.0")
    purse.write("../plugins/more/content/text/en.yaml", "b: B\nc: C")
    assert write_texts(purse, en={"a": "A"}, fr={"a": "A"}).faults() == []
    purse.write("../plugins/more/content/text/fr.yaml", "b: B")
    assert purse.faults() == ["en.yaml:2 missing-translation"]


@pytest.mark.parametrize(
    ("language", "key", "meant"),
    [
        ("en", "tom.helo", "tom.hello"),
        ("fr", "tom.helo", "tom.hello"),
        ("en", "things.pean.title", "things.pea.title"),
        ("en", "kithots.saves.back", "kithost.saves.back"),
        *(("en", key, None) for key in ("tom.hello", "tom.hello2", "things.pear.title", "tim.bye")),
    ],
)
def test_a_misspelt_override_is_found(purse, language, key, meant):
    purse.write("../game.yaml", "id: sketch\nkits: {game.engine: {}}\nplugins: [more]")
    purse.write("../plugins/more/kit.yaml", "id: more\nversion: 1.0.0")
    purse.write("../plugins/more/content/archetypes/pear.yaml", "{}")
    purse.write(f"../plugins/more/content/text/{language}.yaml", f"{key}: B")
    found = write_texts(purse, en={"tom.hello": "A", "things.pea.title": "A"}).diagnostics()
    expected = [("unknown-key", f'did you mean "{meant}"?')] if meant else []
    assert [(each["code"], each["hint"]) for each in found] == expected


def test_a_misspelt_key_of_a_translation_gets_the_right_one_as_a_hint(purse):
    found = write_texts(purse, en={"door.locked": "A"}, fr={"door.lockd": "A"}).diagnostics()
    [hint] = [each["hint"] for each in found if each["file"].endswith("fr.yaml")]
    assert hint.startswith('did you mean "door.locked"?')


def test_a_plugins_own_language_is_one_more_choice(purse):
    purse.write("../game.yaml", "id: sketch\nkits: {game.engine: {}}\nplugins: [more]")
    purse.write("../plugins/more/kit.yaml", "id: more\nversion: 1.0.0")
    purse.write("../plugins/more/content/text/fr.yaml", "kithost.saves.back: Retour")
    offered = purse.open().call("get_translations")
    assert (offered["language"], offered["languages"]) == ("en", ["en", "fr"])
    assert write_texts(purse, en={"a": "A", "b": "B"}).faults() == []
    purse.write("../plugins/more/content/text/fr.yaml", "a: A")
    assert purse.faults() == ["en.yaml:2 missing-translation"]


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("door.lockd", '"door.locked"'),
        ("cellar.flooded", "content/text/en.yaml"),
        ("tierd", '"tired"'),
        ("coins", "plural"),
        *((each, None) for each in ("Tired", "Go.", "1.5", "Mr.Lee", "ok", "well...", "door")),
    ],
)
def test_check_warns_of_a_text_that_looks_like_a_key(purse, text, hint):
    write_texts(purse, en={"door.locked": "", "tired": "", "coins.one": "", "coins.other": ""})
    found = purse.write("scripts/it", f"rules: [{{then: {{notify: '{text}'}}}}]").diagnostics()
    assert [each["code"] for each in found] == (["unknown-text"] if hint else [])
    assert all(hint in each["hint"] for each in found)


def test_the_manuals_examples_work(sketch):
    page = (Path(__file__).parents[3] / "docs/text.md").read_text()
    sketch.kits("game.engine: {}, inventory: {}")
    files = {}
    for name, text in re.findall(r"```yaml\n# content/(\S+)\n(.*?)```", page, re.DOTALL):
        files[name] = files.get(name, "") + text
    for name, text in files.items():
        sketch.write(name, text)
    assert sketch.faults() == []
    game = sketch.open()
    notices = game.watch("notice")
    for language in ("en", "fr"):
        game.call("set_setting", language=language)
        game.call("interact", "chest")
    assert [each.data["text"] for each in notices] == [
        "You now have 1,500 coins.",
        "Vous avez maintenant 3\u202f000 pièces.",
    ]


def test_a_title_or_description_that_is_a_key_shows_its_text(purse):
    purse.write("world", "vars: {v: {title: a.b, description: a.b, word: a.b}, w: {title: Hut}}")
    game = write_texts(purse, en={"a.b": "Barn"}, fr={"a.b": "Grange"}).open()
    text = "{v.title} {v.description} {v.word} {w.title}"
    assert (read(game, text), read(game, text, "fr")) == (
        "Barn Barn a.b Hut",
        "Grange Grange a.b Hut",
    )
