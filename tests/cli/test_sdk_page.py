"""Builds the examples of docs/sdk.md into one kit, and checks what the page says of them."""

import json
import os
import shutil

import pytest
from guide_support import BLOCK, build_kit, follow, fragments

# The page shows `nearby` and `scorch` as methods alone. These verbs call them, and try what the
# prose around them claims.
VERBS = """\
  get_nearby: {kind: query, args: {centre: entity, radius: f64}, result: {type: list, items: name}}
  burn: {primary: target, args: {target: entity}}
  hurt_unguarded: {primary: target, args: {target: entity}, result: text}
  has_scene: {kind: query, primary: target, args: {target: entity}, result: bool}
"""

CALLERS = """\
  std::vector<kh::Name> get_nearby(const GetNearby& args) {
    std::vector<kh::Name> names;
    for (const auto each : nearby(args.centre, args.radius)) names.push_back(world.name_of(each));
    return names;
  }
  void burn(const Burn& args) { scorch(args.target); }
  std::string hurt_unguarded(const HurtUnguarded& args) {
    world.emit(health::Healed{.target = args.target});
    const auto lost = world.call(health::Damage{.amount = 2, .target = args.target});
    if (lost.refused()) return world.format("refused {:?}", lost.refusal().code);
    return kh::format("lost {}", *lost);
  }
  bool has_scene(const HasScene& args) { return bool(world.scene_of(args.target)); }
"""


CAMP = {
    "world.yaml": "instances: [{id: player, at: [1, 2]}]",
    "scenes/clearing.yaml": """\
instances:
  - {id: torch, at: [1, 1]}
  - {id: log, at: [4, 5]}
  - {id: tent, at: [7, 1]}
""",
    "scenes/cave.yaml": "instances: [{id: bat, at: [2, 1]}]",
}


def insert_after(file, line, added):
    text = file.read_text()
    assert text.count(line) == 1, f"{file} should have this once:\n{line}"
    file.write_text(text.replace(line, line + added))


@pytest.fixture(scope="module")
def page(source_dir):
    return source_dir / "docs/sdk.md"


@pytest.fixture(scope="module")
def built(page, build_dir, tmp_path_factory):
    """The page's files, with the kit compiled."""
    folder = tmp_path_factory.mktemp("sdk")
    follow(page, folder, os.environ)
    methods = fragments(page, "cpp")
    insert_after(folder / "fire/kit.yaml", "\nverbs:\n", VERBS)
    insert_after(folder / "fire/src/kit.cpp", " public:\n", "".join(methods) + CALLERS)
    build_kit(folder / "fire", build_dir)
    return folder


@pytest.fixture
def make_camp(built, make_game, monkeypatch):
    """Makes a game around the page's fuel, with these optional kits."""
    monkeypatch.setenv("KITHOST_KIT_PATH", str(built / "fire"))

    def make(*optional):
        kits = {"game.engine": {"config": {"sceneFlow": {"start": "clearing"}}}, "fire": {}}
        game = make_game(json.dumps(kits | {kit: {} for kit in optional}), "camp")
        shutil.copytree(built / "camp", game, dirs_exist_ok=True)
        (game / "content/scenes").mkdir(exist_ok=True)
        for name, text in CAMP.items():
            (game / "content" / name).write_text(text)
        return game

    return make


@pytest.fixture
def call(kithost, make_commands):
    """Calls each (verb, args) on a tick of its own, and gives the results."""

    def run(game, *calls):
        lines = ({"tick": n, "verb": verb, "args": args} for n, (verb, args) in enumerate(calls))
        ran = kithost.json("run", game, "--commands", make_commands(*lines), "--ticks", len(calls))
        assert not any("refusal" in each for each in ran["results"]), ran
        return [each.get("result") for each in ran["results"]]

    return run


def around_the_torch(radius):
    return "get_nearby", {"centre": "clearing/torch", "radius": radius}


def test_the_tables_hold_each_fuel(make_camp, call):
    game = make_camp()
    (game / "content/fuels/coal.yaml").write_text("burnTicks: 600")
    queries = (("get_burn_ticks", {"fuel": fuel}) for fuel in ("straw", "coal"))
    assert call(game, *queries) == [90, 600]


def test_an_uneven_fuel_gives_the_error_shown(kithost, page, make_camp):
    game = make_camp()
    (game / "content/fuels/straw.yaml").write_text("burnTicks: 95\n")
    (shown,) = (text for _, text in BLOCK.findall(page.read_text()) if "error[" in text)
    assert shown in kithost("check", "camp", cwd=game.parent, status=1).stderr


def test_a_sound_is_checked_only_with_its_kit(kithost, make_camp):
    for optional, errors in ((), []), (("presentation",), ["dangling-reference"]):
        game = make_camp(*optional)
        (game / "content/fuels/coal.yaml").write_text("{burnTicks: 600, sound: crackle}")
        found = kithost.json("check", game, status=len(errors))["diagnostics"]
        assert [each["code"] for each in found if each["severity"] == "error"] == errors


def test_nearby_finds_the_others_within_the_radius(make_camp, call):
    found = call(make_camp(), *map(around_the_torch, (0.5, 4.9, 5)))
    assert [set(each) for each in found] == [set(), {"player"}, {"player", "log"}]


@pytest.mark.parametrize(
    ("below", "names"), [("run", {"player", "bat", "log"}), ("pause", {"player", "bat"})]
)
def test_nearby_covers_the_running_scenes_and_the_world(make_camp, call, below, names):
    push = "push_scene", {"scene": "cave", "below": below}
    _, found, *in_a_scene = call(
        make_camp(), push, around_the_torch(5), ("has_scene", "bat"), ("has_scene", "player")
    )
    assert set(found) == names
    assert in_a_scene == [True, False]


def test_scorch_hurts_only_what_has_health(make_camp, call):
    game = make_camp("health")
    (game / "content/world.yaml").write_text(
        "instances: [{id: player, components: {health: {max: 3}}}]"
    )
    burns = ("burn", "log"), ("burn", "player"), ("get_health", "player")
    unguarded = ("hurt_unguarded", "player"), ("hurt_unguarded", "log")
    assert call(game, *burns, *unguarded)[2:] == [
        {"current": 1, "max": 3},
        "lost 1",
        'refused "no-health"',
    ]


def test_the_kit_runs_without_its_optional_kits(make_camp, call):
    results = call(make_camp(), ("burn", "player"), ("hurt_unguarded", "player"))
    assert results == [None, 'refused ""']
