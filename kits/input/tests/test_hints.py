"""The words for keys and buttons, and the texts that ask for them."""

import re
from pathlib import Path

import yaml

KIT = Path(__file__).parents[1]


def test_the_manifest_lists_every_hint_that_is_a_word(sketch):
    named = set(re.findall(r'\{"([\w-]+)", "', (KIT / "src/devices.cpp").read_text()))
    listed = yaml.safe_load((KIT / "kit.yaml").read_text())["messages"]
    sticks, mouse = {"left-x", "left-y", "right-x", "right-y"}, {"x", "y", "wheel"}
    actions, axes = {}, {}
    for code in named | set(listed):
        if code in sticks | mouse:
            axes[f"by-{code}"] = {"stick" if code in sticks else "pointer": code}
        elif code in ("primary", "secondary"):
            actions[f"by-{code}"] = {"pointer": code}
        else:
            actions[f"by-{code}"] = {"keys" if code[0].isupper() else "buttons": [code]}
    sketch.kits("game.engine: {}, input: {}")
    game = sketch.write("input", yaml.safe_dump({"actions": actions, "axes": axes})).open()
    hints = game.call("get_controls")["hints"]
    assert {code: hint for code, hint in hints.items() if re.search("[a-z]", hint)} == listed


def test_a_language_has_its_own_hints(sketch):
    sketch.kits("game.engine: {}, input: {}").write("input", "actions: {jump: {keys: [Space]}}")
    game = sketch.write("text/en", "{}").write("text/fr", "kithost.input.Space: Espace").open()
    assert game.call("get_controls")["hints"]["Space"] == "Space"
    game.call("set_setting", language="fr")
    assert game.call("get_controls")["hints"]["Space"] == "Espace"


def test_check_warns_of_a_hint_for_no_action_or_axis(sketch):
    sketch.kits("game.engine: {}, input: {}")
    sketch.write("input", "{actions: {jump: {keys: [Space]}}, axes: {run: {stick: left-x}}}")
    sketch.write("text/en", "a: '{input:jump} {input:run} {input:back}'\nb: '{input:jmup}'")
    (fault,) = sketch.diagnostics()
    assert (fault["severity"], fault["line"], fault["hint"]) == (
        "warning",
        2,
        'did you mean "jump"?',
    )
