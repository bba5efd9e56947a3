import kithost
import pytest
from sketch import refusal, save_and_load

STORE = """
    title: The store
    markup: 1.5
    payRate: 0.5
    stock:
      bread:
      seed: {price: 4, count: 5, seasons: [spring]}
      map: {price: 20, count: 1, restock: false}
    buys: [{tag: food}, {item: egg, price: 30}]
    """


@pytest.fixture
def town(sketch):
    sketch.kits(
        "game.engine: {}, shop: {}, calendar: {config: {ticksPerDay: 5, daysPerSeason: 2}}, "
        "inventory: {config: {capacity: 2, startingMoney: 100}}"
    )
    sketch.write("items/bread", "{title: Bread, price: 6, stack: 3, tags: [food]}")
    sketch.write("items/egg", "{price: 10, tags: [food]}").write("items/crumb", "tags: [food]")
    sketch.write("items/seed", "").write("items/map", "").write("archetypes/thing", "")
    sketch.write("shops/store", STORE).write("shops/stall", "{stock: [egg], buys: true}")
    return sketch.write(
        "world",
        "instances: [{id: player, archetype: thing, at: [0, 0]}, {id: ann, archetype: thing}]",
    )


@pytest.fixture
def game(town):
    return opened(town)


def opened(town, **options):
    game = town.open(**options)
    game.call("open_shop", "store")
    return game


def column(game, side, field, shop="store"):
    return {each["item"]: each[field] for each in game.call("get_shop", shop)[side]}


def player_refusal(game, verb, **args):
    before = game.hash()
    with pytest.raises(kithost.Refused) as refused:
        game.command(verb, args, player=True)
    assert game.hash() == before
    return refused.value.code


def test_a_player_buys_and_sells(game):
    events = game.watch("item-bought", "item-sold")
    assert game.command("buy", {"item": "bread", "count": 3}, player=True) == 27
    assert game.command("sell", "bread", player=True) == 3
    assert (game.get("player.money"), game.call("count_item", "bread")) == (76, 2)
    deal = {"shop": "store", "actor": "player", "item": "bread"}
    assert [(each.name, each.data) for each in events] == [
        ("item-bought", deal | {"count": 3, "price": 9, "total": 27}),
        ("item-sold", deal | {"count": 1, "price": 3, "total": 3}),
    ]


def test_prices_come_from_the_line_or_the_item(game):
    assert column(game, "stock", "price") == {"bread": 9, "map": 20, "seed": 4}
    assert column(game, "buys", "price") == {"egg": 30, "bread": 3}
    assert column(game, "stock", "price", "stall") == {"egg": 10}
    assert column(game, "buys", "price", "stall") == {"bread": 6, "egg": 10}


def test_get_shop_has_what_an_interface_needs(game):
    game.call("buy", item="seed", count=2)
    shop = game.command("get_shop", player=True)
    assert (shop["shop"], shop["title"], shop["money"]) == ("store", "The store", 92)
    assert [(row["title"], row["limited"], row["left"], row["owned"]) for row in shop["stock"]] == [
        ("Bread", False, 0, 0),
        ("map", True, 1, 0),
        ("seed", True, 3, 2),
    ]


def test_a_sold_out_row_is_not_allowed(game):
    assert column(game, "stock", "allowed") == {"bread": True, "map": True, "seed": True}
    game.call("buy", "map")
    game.call("buy", "seed")
    assert column(game, "stock", "allowed") == {"bread": True, "map": False, "seed": True}


def test_a_trade_is_whole_or_nothing(game):
    assert refusal(game, "buy", "egg") == "not-for-sale"
    assert refusal(game, "buy", item="seed", count=6) == "out-of-stock"
    assert refusal(game, "buy", item="bread", count=7) == "no-room"
    assert refusal(game, "buy", item="bread", count=2**31 - 1) == "not-enough-money"
    game.call("give_item", item="egg", count=2)
    game.call("give_item", "crumb")
    assert refusal(game, "buy", "map") == "no-room"
    assert refusal(game, "sell", "crumb") == "not-wanted"
    assert refusal(game, "sell", item="egg", count=3) == "not-enough-items"
    game.set("player.money", 10**15)
    assert refusal(game, "sell", "egg") == "too-much-money"


def test_a_player_trades_only_at_the_open_shop_and_for_themselves(town):
    game = town.open()
    assert player_refusal(game, "open_shop", shop="store") == "not-for-players"
    assert player_refusal(game, "buy", item="bread", shop="store") == "not-open"
    assert refusal(game, "buy", "bread") == "not-open"
    game.call("open_shop", shop="store", customer="ann")
    assert player_refusal(game, "buy", item="bread") == "not-open"
    assert player_refusal(game, "buy", item="bread", customer="ann") == "not-yours"
    assert player_refusal(game, "close_shop", customer="ann") == "not-yours"
    game.call("open_shop", "store")
    assert player_refusal(game, "get_shop", shop="stall") == "not-open"
    assert game.call("buy", item="egg", shop="stall") == 10
    assert player_refusal(game, "sell", item="egg", shop="stall") == "not-open"


def test_opening_and_closing(game, tmp_path):
    events = game.watch("shop-opened", "shop-closed")
    game.call("open_shop", "stall")
    save_and_load(game, tmp_path)
    assert game.get("player.shop") == "stall"
    game.command("close_shop", player=True)
    game.command("close_shop", player=True)
    assert game.get("player.shop", None) is None
    assert [(each.name, each.data["shop"]) for each in events] == [
        ("shop-closed", "store"),
        ("shop-opened", "stall"),
        ("shop-closed", "stall"),
    ]


def test_walking_away_closes_the_shop(game):
    closed = game.watch("shop-closed")
    game.call("teleport", at=[3, 0])
    game.step()
    assert game.command("buy", "bread", player=True) == 9
    game.call("teleport", at=[3, 1])
    assert player_refusal(game, "buy", item="bread") == "not-open"
    game.step(2)
    assert (len(closed), game.get("player.shop", None)) == (1, None)


def test_leaving_the_scene_closes_the_shop_but_a_screen_over_it_does_not(town):
    town.write("scenes/village", "next: farm").write("scenes/farm", "next: till")
    town.write("scenes/till", "kind: interface")
    game = opened(town, config={"game.engine": {"sceneFlow": {"start": "village"}}})
    game.call("push_scene", "till")
    game.step(2)
    assert game.command("buy", "bread", player=True) == 9
    game.call("load_scene", "farm")
    game.step(2)
    assert player_refusal(game, "buy", item="bread") == "not-open"


def test_stock_returns_each_morning_and_follows_the_seasons(game, tmp_path):
    restocked = game.watch("shop-restocked")
    game.call("buy", item="seed", count=5)
    game.call("buy", "map")
    game.step(4)
    save_and_load(game, tmp_path)
    assert refusal(game, "buy", "seed") == "out-of-stock"
    game.step()
    assert column(game, "stock", "left") == {"bread": 0, "map": 0, "seed": 5}
    game.step(5)
    assert refusal(game, "buy", "seed") == "out-of-season"
    game.call("restock", "store")
    assert column(game, "stock", "left") == {"bread": 0, "map": 1}
    assert [each.data for each in restocked] == [{"shop": "store"}] * 2


def test_it_needs_only_inventory(sketch):
    sketch.kits("shop: {}").write("items/egg", "price: 3")
    sketch.write("shops/stall", "{title: Stall, stock: [{item: egg, count: 1, seasons: [fall]}]}")
    assert sketch.faults() == ["stall.yaml:1 no-calendar"]
    game = sketch.open()
    game.call("add_money", amount=6, to="world")
    game.call("open_shop", shop="stall", customer="world")
    assert game.call("buy", item="egg", customer="world") == 3
    game.step(1000)
    assert refusal(game, "buy", item="egg", customer="world") == "out-of-stock"
    assert game.call("get_shop", customer="world")["title"] == "Stall"


def test_hooks_change_prices_or_cancel_and_get_shop_agrees(town):
    for name, hook in {
        "sale": "before-buy, match: {item: bread}, set: {price: =event.price - 2}",
        "broken": "before-buy, match: {item: seed}, set: {price: -1}",
        "bonus": "before-sell, match: {item: bread}, set: {price: 5}",
        "glut": "before-sell, match: {item: egg}, cancel: true",
        "shut": "before-open-shop, match: {shop: stall}, cancel: true",
        "heavy": "before-give-item, match: {item: map}, cancel: true",
    }.items():
        town.write(f"hooks/{name}", f"{{hook: {hook}}}")
    game = opened(town)
    game.call("give_item", "egg")
    assert game.call("buy", "bread") == column(game, "stock", "price")["bread"] == 7
    assert game.call("sell", "bread") == column(game, "buys", "price")["bread"] == 5
    assert column(game, "buys", "allowed") == {"egg": False, "bread": True}
    assert refusal(game, "sell", "egg") == "cancelled"
    assert refusal(game, "buy", "seed") == "bad-price"
    assert refusal(game, "buy", "map") == "cancelled"
    assert refusal(game, "open_shop", "stall") == "cancelled"


def test_an_edited_count_reaches_what_has_been_sold(game):
    game.call("buy", item="seed", count=3)
    for count, left in [(10, 7), (1, 0)]:
        game.call("patch_data", target="shop/store", merge={"stock": {"seed": {"count": count}}})
        assert column(game, "stock", "left")["seed"] == left


def test_a_shop_whose_content_has_gone_waits(town, tmp_path):
    game = opened(town)
    game.call("buy", "map")
    game.save(tmp_path / "first.save")
    (town.folder / "content/shops/store.yaml").unlink()
    game = town.open(load=tmp_path / "first.save")
    game.step(6)
    assert player_refusal(game, "buy", item="bread") == "no-such-shop"
    game.save(tmp_path / "second.save")
    game = town.write("shops/store", STORE).open(load=tmp_path / "second.save")
    assert player_refusal(game, "buy", item="map") == "out-of-stock"


def test_check_finds_every_slip(town):
    assert town.faults() == []
    town.write("items/gem", "price: 1000000000")
    town.write("shops/shapeless", "{stock: [1, [2], {item: 3}], buys: 4, markup: x}")
    town.write(
        "shops/stall",
        """
        markup: 2
        stock:
          - bred
          - seed
          - {item: egg, price: 5, seasons: [autumn]}
          - egg
          - gem
        buys:
          - egg
          - {tag: fod}
          - {price: 1}
          - {item: map, price: -1}
        """,
    )
    faults = town.faults()
    assert "shapeless.yaml:1 wrong-type" in faults
    assert {each for each in faults if "shapeless" not in each} == {
        "stall.yaml:3 dangling-reference",
        "stall.yaml:4 missing-price",
        "stall.yaml:5 unknown-season",
        "stall.yaml:6 duplicate-offer",
        "stall.yaml:7 out-of-range",
        "stall.yaml:9 money-loop",
        "stall.yaml:10 unknown-tag",
        "stall.yaml:11 bad-offer",
        "stall.yaml:12 out-of-range",
    }
