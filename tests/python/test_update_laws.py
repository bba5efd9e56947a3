"""The three laws of docs/updating.md, for each example game under random play and random edits.

KITHOST_UPDATE_SEEDS=N tries more seeds than CI has time for.
"""

import contextlib
import json
import os
import random
import re
import shutil

import kithost
import pytest
from game_edits import Editor, add_extras, mend, read
from support import ROOT

GAMES = sorted(path.parent.name for path in ROOT.glob("games/*/game.yaml"))
SEEDS = range(int(os.environ.get("KITHOST_UPDATE_SEEDS", "2")))
# Records of content, and what a kit works out from the rest. None of it is a player's progress.
DERIVED = re.compile(
    r"(placed|scene-flow|scene-state|displaced|parked-\w+|walker|route|errand|controls|customer"
    r"|machines-awake|road)\..*|zone\.inside|collider\.inside|machines\.runs"
)
POSITION = re.compile(r"(transform|building)\.[xyz]|transform\.yaw")
ABSENT = object()


def play_at_random(game, chance):
    """Mixes what a player can do with what only a rule could."""

    def anything(component="instance"):
        return chance.choice(game.entities(component) or [None])

    def some(kind):
        return chance.choice(
            sorted(path.stem for path in game.path.glob(f"content/{kind}/*")) or [""]
        )

    def tile():
        return [chance.randrange(3, 20), chance.randrange(3, 12)]

    def count_up():
        entity = anything()
        for field, value in entity.fields.items():
            if type(value) is int and chance.random() < 0.7:
                game.call("set_state", values={field: 1000 + entity.handle % 997}, target=entity)

    def farm():
        where = tile()
        game.call("till", tile=where)
        game.call("sow", tile=where, crop=some("crops"), free=True)

    def despawn():
        entity = anything()
        if entity.name is None:
            game.call("despawn", entity)

    def do_quest():
        quest = some("quests")
        with contextlib.suppress(kithost.Refused):
            game.call("start_quest", quest)
        objectives = read(game.path / f"content/quests/{quest}.yaml").get("objectives", [{}])
        game.call("complete_objective", quest=quest, objective=objectives[0].get("id", ""))

    moves = [
        lambda: game.step(chance.randrange(1, 30)),
        lambda: game.call("interact", anything()),
        lambda: game.call("give_item", some("items"), count=chance.randrange(1, 4)),
        lambda: game.call("add_money", chance.randrange(1, 500)),
        lambda: game.call("spawn", archetype=some("archetypes"), at=tile()),
        lambda: game.call("place_building", building=some("buildings"), tile=tile()),
        lambda: game.call("teleport", target=anything("transform"), at=tile()),
        lambda: game.call("add_state", {"extras.found": 1}),
        *[count_up] * 4,
        farm,
        despawn,
        do_quest,
    ]
    for _ in range(150):
        # Not every game has every verb, and most refuse a random argument now and then.
        with contextlib.suppress(kithost.Refused, kithost.Error, FileNotFoundError):
            chance.choice(moves)()
        assert not game.stopped
    if chance.random() < 0.3:
        game.call("load_scene", "extra_isle")
    game.step(3)


def leaves(value, path):
    if isinstance(value, dict):
        for key, member in value.items():
            yield from leaves(member, f"{path}.{key}")
    else:
        yield path, value


def values_of(game, renames=()):
    """Each value by (handle, path), as text in which renamed ids have their old names again."""
    state = game.state()
    found = {(0, path): value for path, value in leaves(state["variables"], "var")}
    for entity in game.entities():
        found[entity.handle, "alive"] = True
        parts = {**entity.components, "fields": entity.fields}
        for name, part in parts.items():
            found |= {(entity.handle, path): value for path, value in leaves(part, name)}

    def as_before(text):
        for old, new in dict(renames).items():
            text = text.replace(new, old)
        return text

    return {
        (handle, as_before(path)): as_before(json.dumps(value))
        for (handle, path), value in found.items()
        if not DERIVED.fullmatch(path)
    }


def made_by_play(fresh, played):
    """What differs from a new game. What play has ended is ABSENT."""
    return {
        key: played.get(key, ABSENT)
        for key in fresh.keys() | played.keys()
        if fresh.get(key, ABSENT) != played.get(key, ABSENT)
    }


def bag_of(game, handle):
    entity = next(each for each in game.entities("bag") if each.handle == handle)
    parked = entity.components.get("parked-items", {"stacks": []})["stacks"]
    return sorted(each["count"] for each in entity.components["bag"]["slots"] + parked)


def check_that_it_can_be_played(game):
    assert game.scenes
    assert {scene.id for scene in game.scenes} <= {scene["id"] for scene in game.flow["scenes"]}
    for file in game.path.glob("content/quests/*.yaml"):
        needed = [each for each in read(file).get("objectives", []) if not each.get("optional")]
        quest = game.get(f"quests.{file.stem}")
        if needed and all(
            quest["objectives"][each["id"]] >= each.get("count", 1) for each in needed
        ):
            assert quest["status"] != "active"
    fork = game.fork()
    fork.step(60)


@pytest.fixture
def notices(caplog):
    """Gives the codes of the warnings since it was last called."""

    def take():
        codes = {each.diagnostic.code for each in caplog.records if hasattr(each, "diagnostic")}
        caplog.clear()
        return codes

    return take


def edited_copy(original, folder, kind, chance):
    """None when this game has nothing of that kind that can be edited without a fault."""
    for _ in range(8):
        shutil.rmtree(folder, ignore_errors=True)
        editor = Editor(shutil.copytree(original, folder), chance)
        with contextlib.suppress(IndexError):
            getattr(editor, kind)()
        if mend(folder):
            return editor
    return None


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", GAMES)
def test_the_laws_hold_through_each_kind_of_edit_and_its_undoing(name, seed, tmp_path, notices):
    chance = random.Random(f"{name} {seed}")
    original = tmp_path / "original"
    shutil.copytree(
        ROOT / "games" / name, original, ignore=shutil.ignore_patterns("saved", "tests")
    )
    add_extras(original)
    game = kithost.Game(original, seed, slots=False)
    fresh = values_of(game)
    for scene in game.flow["scenes"]:
        if scene["kind"] == "world" and scene["id"] != "extra_isle" and chance.random() < 0.7:
            with contextlib.suppress(kithost.Refused):  # A game may bar the way.
                game.call("load_scene", scene["id"])
            game.step(3)
    # What those scenes brought is content, and an edit may change it until play has.
    known = living(fresh) | {0}
    fresh |= {key: value for key, value in values_of(game).items() if key[0] not in known}
    play_at_random(game, chance)
    game.save(tmp_path / "played.save")
    played = values_of(game)
    progress = made_by_play(fresh, played)
    assert len(progress) > 10

    tried = 0
    for kind in Editor.KINDS:
        editor = edited_copy(original, tmp_path / "edited", kind, chance)
        if editor is None:
            continue
        tried += 1
        notices()
        updated = kithost.Game(editor.folder, load=tmp_path / "played.save", slots=False)
        told = notices()
        now = values_of(updated, editor.renames)
        # Only a changed map or a lost scene may move what play has placed.
        may_move = kind == "redraw_map" or "moved" in told
        # The game's own rules then react, as they would have in play, and may change anything.
        statuses = [key for key in played if key[1].endswith(".status") and key[0] == 0]
        has_reacted = updated.scenes != game.scenes and not editor.renames
        has_reacted |= any(now.get(key) != played[key] for key in statuses)
        comparable = {
            key: value
            for key, value in progress.items()
            if not has_reacted or "loot" in key[1] or "ashes" in key[1]
        }

        # 1. Play wins.
        for (handle, path), value in comparable.items():
            is_parked = handle != 0 and (handle, "alive") not in now
            if is_parked and value is not ABSENT:
                assert "parked" in told, (kind, handle)
            elif path == "bag.slots" and "missing-content" in told:
                assert bag_of(updated, handle) == bag_of(game, handle), kind
            elif not (may_move and POSITION.fullmatch(path)):
                assert now.get((handle, path), ABSENT) == value, (kind, handle, path)

        # 3. A loaded game can be played, and a second load finds nothing more to do.
        check_that_it_can_be_played(updated)
        updated.save(tmp_path / "updated.save")
        again = kithost.Game(editor.folder, load=tmp_path / "updated.save", slots=False)
        assert again.hash() == updated.hash(), kind
        assert notices() <= {
            "absent-kit",
            "missing-content",
            *warnings_of_opening(editor.folder, notices),
        }

        # 2. An edit, undone, loses nothing.
        undone = kithost.Game(original, load=tmp_path / "updated.save", slots=False)
        back = values_of(undone)
        if not has_reacted:
            assert living(back) == living(played), kind
        for (handle, path), value in comparable.items():
            is_walker = (handle, "building.id") not in played
            if not (may_move and is_walker and POSITION.fullmatch(path)):
                assert back.get((handle, path), ABSENT) == value, (kind, handle, path)
        check_that_it_can_be_played(undone)
    assert tried >= len(Editor.KINDS) - 2


def living(values):
    return {handle for handle, path in values if path == "alive"}


def warnings_of_opening(folder, notices):
    kithost.Game(folder, slots=False).close()
    return notices()
