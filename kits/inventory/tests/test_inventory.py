import random
from collections import Counter

import kithost
import pytest
from sketch import refusal, save_and_load

MOST_MONEY = 10**15


@pytest.fixture
def goods(sketch):
    sketch.kits("game.engine: {}, inventory: {config: {capacity: 3, startingMoney: 50}}")
    sketch.write(
        "items/apple", "{title: Apple, stack: 5, price: 2, tags: [food], data: {heals: 4}}"
    )
    sketch.write("items/key", "{stack: 1}").write("items/stone", "")
    sketch.write("archetypes/thing", "{}")
    sketch.write(
        "archetypes/chest",
        "components: {bag: {capacity: 1, money: 20, slots: [{item: apple, count: 3}]}}",
    )
    return sketch.write(
        "world",
        """
        instances:
          - {id: player, archetype: thing}
          - {id: chest, archetype: chest}
          - {id: ann, archetype: thing}
        """,
    )


@pytest.fixture
def game(goods):
    return goods.open()


def slots(game, owner="player"):
    return [(each["item"], each["count"]) for each in game.call("get_inventory", owner)["slots"]]


def test_stacks_fill_from_the_oldest_and_empty_from_the_newest(game):
    game.call("give_item", item="apple", count=4)
    game.call("give_item", "key")
    game.call("give_item", item="apple", count=3)
    assert slots(game) == [("apple", 5), ("key", 1), ("apple", 2)]
    game.call("take_item", item="apple", count=3)
    assert slots(game) == [("apple", 4), ("key", 1)]
    assert game.call("count_item", "apple") == 4
    assert game.call("has_item", item="apple", count=4)
    assert not game.call("has_item", item="apple", count=5)
    assert not game.call("has_item", "stone")


def test_giving_and_taking_are_whole_or_nothing(game):
    assert refusal(game, "give_item", item="apple", count=16) == "no-room"
    assert refusal(game, "give_item", item="key", count=2**31 - 1) == "no-room"
    game.call("give_item", item="apple", count=15)
    assert refusal(game, "take_item", item="apple", count=16) == "not-enough-items"
    assert refusal(game, "take_item", item="apple", **{"from": "ann"}) == "not-enough-items"


def test_an_item_may_have_a_stack_of_its_own(goods):
    game = goods.write("items/stone", "stack: 2").open()
    game.call("give_item", item="stone", count=3)
    assert slots(game) == [("stone", 2), ("stone", 1)]


def test_money_keeps_its_bounds(game):
    assert game.get("player.money") == 50
    game.call("add_money", -50)
    assert refusal(game, "add_money", -1) == "not-enough-money"
    assert refusal(game, "add_money", -(2**63)) == "not-enough-money"
    game.set("player.money", MOST_MONEY - 1)
    assert refusal(game, "add_money", 2) == "too-much-money"
    assert refusal(game, "add_money", 2**63 - 1) == "too-much-money"
    game.call("add_money", 1)
    assert game.call("get_money") == MOST_MONEY
    assert game.call("has_money", MOST_MONEY)
    with pytest.raises(kithost.Error):
        game.set("player.money", -1)


@pytest.mark.parametrize(
    ("keys", "money"),
    [
        ("set: {money: 9}", 9),
        ("components: {bag: {money: 3}}", 3),
        ("components: {bag: {capacity: 1}}", 50),
    ],
)
def test_content_wins_over_the_starting_money(goods, keys, money):
    game = goods.write("world", f"instances: [{{id: player, archetype: thing, {keys}}}]").open()
    assert game.get("player.money") == game.call("get_money") == money


def test_the_starting_money_comes_once(game, tmp_path):
    game.call("add_money", -50)
    save_and_load(game, tmp_path)
    game.reload()
    game.call("spawn", "thing")
    assert game.get("player.money") == 0


def test_a_player_who_comes_later_gets_a_bag(goods, tmp_path):
    game = goods.write("world", "{}").open()
    game.call("spawn", archetype="thing", id="player")
    assert game.get("player.money") == 50
    save_and_load(game, tmp_path)


def test_money_that_was_set_by_path_moves_into_a_first_bag(game, tmp_path):
    game.set("ann.money", 7)
    assert game.call("get_money", "ann") == 7
    game.call("give_item", item="key", to="ann")
    assert game.get("ann.bag.money") == game.get("ann.money") == 7
    game.call("add_money", amount=-7, to="ann")
    save_and_load(game, tmp_path)
    assert game.get("ann.money") == 0


def test_a_player_keeps_the_money_that_they_had_before_the_kit_joined(sketch, tmp_path):
    sketch.kits("game.engine: {}").write("archetypes/thing", "")
    sketch.write("world", "instances: [{id: player, archetype: thing}]")
    game = sketch.open()
    game.set("player.money", 0)
    game.save(tmp_path / "old.save")
    sketch.kits("game.engine: {}, inventory: {config: {startingMoney: 50}}")
    assert sketch.open(load=tmp_path / "old.save").get("player.bag.money") == 0


def test_it_needs_no_engine(sketch):
    game = sketch.kits("inventory: {}").write("items/key", "title: Key").open()
    game.call("give_item", item="key", count=1000, to="world")
    assert slots(game, "world") == [("key", 999), ("key", 1)]
    assert game.call("get_inventory", "world")["slots"][0]["title"] == "Key"


def test_room_freed_by_taking_counts_for_giving(game):
    game.call("give_item", item="key", count=3)
    assert not game.call("can_exchange", give={"apple": 1})
    assert refusal(game, "exchange", take={"key": 1}, give={"apple": 6}) == "no-room"
    assert refusal(game, "exchange", take={"key": 1}, pay=51, earn=10) == "not-enough-money"
    assert game.call("can_exchange", take={"key": 1}, give={"apple": 5})
    game.call("exchange", take={"key": 1}, give={"apple": 5}, pay=20, earn=5)
    assert slots(game) == [("key", 1), ("key", 1), ("apple", 5)]
    assert game.get("player.money") == 35


def test_the_other_party_supplies_and_receives(game):
    chest = {"with": "chest"}
    game.call("give_item", "key")
    assert refusal(game, "exchange", give={"apple": 4}, **chest) == "not-enough-items"
    assert refusal(game, "exchange", earn=21, **chest) == "not-enough-money"
    assert refusal(game, "exchange", take={"key": 1}, **chest) == "no-room"
    assert refusal(game, "exchange", pay=1, **{"with": "player"}) == "same-owner"
    game.call("exchange", take={"key": 1}, give={"apple": 3}, pay=5, **chest)
    assert (slots(game), game.get("player.money")) == ([("apple", 3)], 45)
    assert (slots(game, "chest"), game.get("chest.money")) == ([("key", 1)], 25)


def test_no_run_of_exchanges_makes_or_loses_anything(game):
    owners, dice, done = ["player", "chest", "ann"], random.Random(1), Counter()
    game.call("exchange", give={"apple": 6, "key": 1})

    def totals():
        found = Counter(money=sum(game.call("get_money", each) for each in owners))
        for item, count in [slot for each in owners for slot in slots(game, each)]:
            found[item] += count
        return found

    before = totals()
    for _ in range(300):
        owner, other = dice.sample(owners, 2)
        args = {"owner": owner, "with": other, dice.choice(["pay", "earn"]): dice.randrange(15)}
        args[dice.choice(["take", "give"])] = {dice.choice(["apple", "key"]): dice.randint(1, 3)}
        if game.call("can_exchange", **args):
            done[game.call("exchange", **args)] += 1
        else:
            done[refusal(game, "exchange", **args)] += 1
        assert totals() == before
    assert set(done) == {None, "no-room", "not-enough-items", "not-enough-money"}


def test_every_change_has_an_event(game):
    game.call("give_item", item="apple", count=2)
    events = game.watch("item-given", "item-taken", "money-change")
    game.call("exchange", give={"apple": 1}, pay=4, **{"with": "chest"})
    game.call("add_money", 0)
    assert {each.data.pop("actor") for each in events} == {"player"}
    assert [(each.name, each.data) for each in events] == [
        ("item-given", {"owner": "player", "item": "apple", "count": 1, "total": 3}),
        ("money-change", {"owner": "player", "amount": -4, "from": 50, "to": 46}),
        ("item-taken", {"owner": "chest", "item": "apple", "count": 1, "total": 2}),
        ("money-change", {"owner": "chest", "amount": 4, "from": 20, "to": 24}),
    ]


@pytest.mark.parametrize(
    "hook",
    [
        "before-give-item, match: {item: apple}",
        "before-take-item, match: {owner: chest}",
        "before-money-change, match: {amount: 4}",
    ],
)
def test_a_hook_cancels_the_whole_exchange(goods, hook):
    game = goods.write("hooks/no", f"{{hook: {hook}, cancel: true}}").open()
    assert refusal(game, "exchange", give={"apple": 1}, pay=4, **{"with": "chest"}) == "cancelled"
    game.call("exchange", give={"key": 1}, pay=3)
    assert slots(game) == [("key", 1)]


def test_rules_say_what_using_an_item_does(goods):
    goods.write("hooks/no", "{hook: before-use-item, match: {item: key}, cancel: true}")
    goods.write(
        "scripts/eat",
        """
        rules:
          - when: {event: item-used}
            if: [{item_has_tag: {item: =event.item, tag: food}}]
            then:
              - {take_item: =event.item}
              - {get_item: =event.item, as: food}
              - {set_state: {player.healed: =food.data.heals}}
        """,
    )
    game = goods.open()
    assert refusal(game, "use_item", "apple") == "not-enough-items"
    game.call("exchange", give={"apple": 1, "key": 1, "stone": 1})
    assert refusal(game, "use_item", "key") == "cancelled"
    game.command("use_item", "stone", player=True)
    game.command("use_item", "apple", player=True)
    assert game.get("player.healed") == 4
    assert slots(game) == [("key", 1), ("stone", 1)]


def test_a_player_gets_nothing_for_free_and_sees_only_their_own_bag(game):
    for verb, args, code in [
        ("give_item", "key", "not-for-players"),
        ("add_money", 1, "not-for-players"),
        ("exchange", {"earn": 1}, "not-for-players"),
        ("get_inventory", "chest", "not-yours"),
    ]:
        with pytest.raises(kithost.Refused) as refused:
            game.command(verb, args, player=True)
        assert refused.value.code == code
    assert game.command("get_inventory", player=True) == {"money": 50, "capacity": 3, "slots": []}


def test_an_instance_gives_its_items_once(goods):
    goods.write("archetypes/chest", "gives: {apple: 2, key: 1}")
    game = goods.open()
    game.call("interact", "chest")
    game.call("interact", "chest")
    assert slots(game) == [("apple", 2), ("key", 1)]


def test_items_are_described(goods):
    goods.write("text/en", "item: {key: Old key}").write("items/key", "title: item.key")
    game = goods.open()
    game.call("exchange", give={"apple": 1, "key": 1, "stone": 1})
    titles = [each["title"] for each in game.call("get_inventory")["slots"]]
    assert titles == ["Apple", "Old key", "stone"]
    assert game.call("get_item", "apple") == {
        "title": "Apple",
        "description": "",
        "asset": "",
        "price": 2,
        "stack": 5,
        "tags": ["food"],
        "data": {"heals": 4},
    }


def test_an_item_whose_content_has_gone_takes_no_room_until_it_returns(goods, tmp_path, caplog):
    game = goods.open()
    game.call("exchange", give={"key": 1, "stone": 4})
    game.save(tmp_path / "first.save")
    (goods.folder / "content/items/stone.yaml").unlink()
    game = goods.open(load=tmp_path / "first.save")
    assert 'the item "stone"' in caplog.text
    assert [each["item"] for each in game.call("get_inventory")["slots"]] == ["key"]
    game.call("give_item", item="key", count=2)
    game.save(tmp_path / "second.save")
    game = goods.write("items/stone", "").open(load=tmp_path / "second.save")
    assert [game.call("count_item", each) for each in ("stone", "key")] == [4, 3]
    game.call("remove_data", "item/stone")
    assert [each["item"] for each in game.call("get_inventory")["slots"] if each["inert"]] == [
        "stone"
    ]


def test_a_smaller_bag_or_stack_loses_nothing(game):
    game.call("give_item", item="apple", count=12)
    game.call("set_config", kit="inventory", capacity=1)
    game.call("patch_data", target="item/apple", merge={"stack": 3})
    game.call("give_item", "apple")
    assert slots(game) == [("apple", 5), ("apple", 5), ("apple", 3)]
    assert refusal(game, "give_item", "apple") == "no-room"


def test_check_finds_every_slip(goods):
    goods.write("items/key", "stack: 0\nprise: 1\nasset: nowhere")
    goods.write("archetypes/chest", "components: {bag: {slots: [{item: aple}]}}")
    goods.write(
        "scripts/slips",
        """
        rules:
          - when: {event: item-used}
            then:
              - {give_item: kye}
              - {exchange: {give: {aple: 1}}}
              - {exchange: {take: {apple: -1}}}
        """,
    )
    assert goods.faults() == [
        "chest.yaml:1 dangling-reference",
        "key.yaml:1 out-of-range",
        "key.yaml:2 unknown-key",
        "key.yaml:3 dangling-reference",
        "slips.yaml:4 dangling-reference",
        "slips.yaml:5 dangling-reference",
        "slips.yaml:6 out-of-range",
    ]
