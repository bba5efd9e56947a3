"""`patches`, as Python gives them. The forms of a patch are tested with plugins."""

import pickle

import kithost
import pytest
from support import VALLEY, fails_with


def priced(price):
    return [{"target": "item/parsnip", "merge": {"price": price}}]


def price_in(game):
    return game.call("get_item", "parsnip")["price"]


def test_patches_last_through_reloads_pickles_and_replays(tmp_path):
    patches = priced(50)
    with kithost.Game(VALLEY, patches=patches, record=tmp_path / "run.replay") as game:
        patches[0]["merge"]["price"] = 1
        game.step(20)
        game.reload()
        assert [
            price_in(each) for each in (game, game.fresh(), pickle.loads(pickle.dumps(game)))
        ] == [50] * 3
        ending = game.hash()
    replay = kithost.replay(VALLEY, tmp_path / "run.replay", patches=priced(50))
    assert (replay.game.hash(), price_in(replay.game)) == (ending, 50)
    assert replay.checked_ticks >= 20
    assert price_in(kithost.Game(VALLEY)) == 40


def test_patches_have_the_authors_rights(herd_folder):
    patch = {"target": "config/py_herd", "merge": {"size": 7}}  # The kit makes nothing moddable.
    assert len(kithost.Game(herd_folder, patches=[patch]).entities("place")) == 7


@pytest.mark.parametrize(
    ("code", "patches"),
    [
        ("wrong-type", priced(1)[0]),
        ("wrong-type", priced("dear")),
        ("dangling-reference", [{"target": "item/parsnop", "merge": {}}]),
        ("missing-key", [{"target": "item/parsnip"}]),
    ],
)
def test_a_bad_patch_is_an_error_and_is_never_skipped(code, patches):
    with fails_with(code) as caught:
        kithost.Game(VALLEY, patches=patches)
    if isinstance(patches, list):
        assert caught.value.diagnostics[0].file.endswith("<patches>")


def test_a_sweep_tries_each_list_of_patches():
    lender = kithost.Game(VALLEY, patches=priced(45))
    rows = kithost.sweep(lender, price_in, patches=[[], priced(60)], seeds=2, workers=1)
    cells = [
        (row["patches"], row["seed"], row["item/parsnip.price"], row["result"]) for row in rows
    ]
    assert cells == [(0, 0, None, 45), (0, 1, None, 45), (1, 0, 60, 60), (1, 1, 60, 60)]
    with fails_with("wrong-type"):
        kithost.sweep(VALLEY, price_in, patches=priced(60))
