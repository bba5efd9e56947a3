import pytest
from sketch import refusal, save_and_load

OAK = "stages: [{id: acorn, days: 1}, {id: sapling, days: 2}, oak]\n"


@pytest.fixture
def grove(sketch):
    sketch.kits("game.engine: {}, growth: {}, calendar: {config: {ticksPerDay: 5}}")
    sketch.write("growth/oak", OAK)
    sketch.write("world", "instances: [{id: tree, components: {growing: {plan: oak}}}, {id: rock}]")
    return sketch


def progress(game, *keys):
    state = game.call("get_growth", "tree")
    return tuple(state[key] for key in keys)


def stages_by_day(game, days):
    seen = []
    for _ in range(days):
        seen += progress(game, "stage")
        game.call("sleep")
    return seen


@pytest.mark.parametrize(
    ("stages", "expected"),
    [
        ("[1, 2]", "stage0 stage1 stage1 mature mature"),
        ("3", "stage0 stage0 stage0 mature mature"),
        ("[a, b, c]", "a b c c c"),
        ("[{id: a, days: 2}, {id: b, days: 0}, {id: c, days: 1}]", "a a c mature mature"),
        ("[{id: a, days: 2, spriteRef: x}, {id: b, days: 0}]", "a a b b b"),
        ("[done]", "done done done done done"),
    ],
)
def test_shapes_of_stages(grove, stages, expected):
    game = grove.write("growth/oak", f"stages: {stages}").open()
    assert stages_by_day(game, 5) == expected.split()


def test_only_the_end_of_a_day_ages_and_each_stage_is_announced(grove):
    game = grove.open()
    events = game.watch("growth-stage")
    game.step(4)
    assert progress(game, "age", "daysLeft") == (0, 3)
    game.step(1)
    assert progress(game, "age", "daysLeft") == (1, 2)
    game.step(50)
    assert [(e.tick, e.data["stage"], e.data["index"], e.data["mature"]) for e in events] == [
        (4, "sapling", 1, False),
        (14, "oak", 2, True),
    ]
    assert progress(game, "age", "daysLeft", "mature") == (3, 0, True)


def test_a_need_is_counted_then_cleared_then_met_by_the_morning(grove):
    grove.write("growth/oak", "{stages: 9, tendingRequired: true}")
    grove.write(
        "scripts/rain",
        "rules: [{when: {event: day-start, match: {day: 3}}, then: [{tend: tree}]}]",
    )
    game = grove.open()
    game.call("tend", "tree")
    assert refusal(game, "tend", "tree") == "already-tended"
    days = []
    for _ in range(4):
        game.call("sleep")
        days.append(progress(game, "age", "tended"))
    assert days == [(1, False), (1, True), (2, False), (2, False)]


def test_cycles_begin_at_maturity(grove):
    game = grove.write("growth/oak", OAK + "every: 2").open()
    cycles = game.watch("growth-cycle")
    game.step(5 * 8)
    assert [(e.tick // 5 + 1, e.data["count"]) for e in cycles] == [(5, 1), (7, 1)]
    assert progress(game, "daysLeft") == (1,)
    game.call("grow", days=5, target="tree")
    assert cycles[-1].data["count"] == 3


@pytest.mark.parametrize(
    ("decision", "days"),
    [("set: {days: 3}", 1), ("set: {days: 1.5}", 2), ("set: {days: 0.1}", 30)],
)
def test_a_hook_sets_the_pace(grove, decision, days):
    grove.write("hooks/pace", f"{{hook: before-grow, match: {{id: oak}}, {decision}}}")
    assert stages_by_day(grove.open(), 32).index("oak") == days


@pytest.mark.parametrize("decision", ["cancel: true", "set: {days: 0}", "set: {days: -4}"])
def test_a_hook_stops_growth(grove, decision):
    grove.write("hooks/frost", f"{{hook: before-grow, match: {{stage: sapling}}, {decision}}}")
    game = grove.open()
    game.call("start_growth", "oak", target="tree")
    game.step(50)
    assert progress(game, "age") == (1,)


def test_it_goes_on_in_scenes_never_entered_or_left(grove):
    grove.kits("game.engine: {config: {sceneFlow: {start: a}}}, growth: {}")
    tree = "instances: [{id: elm, components: {growing: {plan: oak}}}]"
    grove.write("scenes/a", f"{{next: b, {tree}}}").write("scenes/b", "{next: c}")
    game = grove.write("scenes/c", tree).open()
    game.call("next_scene")
    game.step(3)
    game.call("sleep")
    assert [game.get(f"{scene}/elm.growing.stage") for scene in "ac"] == ["sapling"] * 2


def test_starting_stopping_and_refusals(grove):
    game = grove.open()
    events = game.watch("growth-start", "growth-stop")
    for verb in ("tend", "grow", "stop_growth", "get_growth"):
        assert refusal(game, verb, target="rock") == "not-growing"
    assert refusal(game, "start_growth", "elm", target="rock") == "no-such-plan"
    game.call("start_growth", "oak", target="rock", age=2)
    assert game.get("rock.growing.stage") == "sapling"
    game.call("stop_growth", "rock")
    game.call("sleep")
    assert game.get("rock.growing.age") == 0
    assert [event.name for event in events] == ["growth-start", "growth-stop"]


def test_a_save_outlives_its_plan(grove, tmp_path, caplog):
    game = grove.open()
    game.step(7)
    save_and_load(game, tmp_path)

    (grove.folder / "content/growth/oak.yaml").unlink()
    without = grove.open()
    without.load(tmp_path / "between.save")
    assert "no longer has oak" in caplog.text
    without.step(50)
    assert without.get("tree.growing.age") == 1
    without.save(tmp_path / "later.save")

    changed = grove.write("growth/oak", "stages: [{id: nut, days: 5}]").open()
    changed.load(tmp_path / "later.save")
    assert progress(changed, "stage", "daysLeft") == ("nut", 4)
    changed.call("sleep")
    assert changed.get("tree.growing.stage") == "nut"


def test_check_reports_every_fault(grove):
    grove.write(
        "growth/oak",
        """
        stages:
          - {id: a, days: 1}
          - {id: a, days: 1}
          - {id: b, name: c}
          - {id: d, days: -1}
          - {id: mature, days: 2}
        """,
    )
    grove.write("growth/elm", "stages: [mature, 2]")
    assert grove.faults() == [
        "elm.yaml:1 duplicate-stage",
        "oak.yaml:3 duplicate-stage",
        "oak.yaml:4 unknown-key",
        "oak.yaml:5 out-of-range",
        "oak.yaml:6 unused-days",
    ]
