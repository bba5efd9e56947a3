#include <kithost/sdk/reflection.hpp>
#include <kithost/sdk/tile.hpp>
#include <limits>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

static_assert(kh::detail::count_placeholders("{} {{}} {:?}") == 2);
static_assert(kh::detail::count_placeholders("write {x: 1}") == -1);
static_assert(kh::detail::count_placeholders("{}}") == -1);

TEST(SdkFormat, WritesEachKindOfArgument) {
  const std::string text = "a {} b";
  EXPECT_EQ(kh::format("{} {:?} {}{}", "x", text, kh::Text("y"), 'z'), "x \"a {} b\" yz");
  EXPECT_EQ(kh::format("{} {} {}", std::uint8_t{7}, INT64_MIN, UINT64_MAX),
            "7 -9223372036854775808 18446744073709551615");
  EXPECT_EQ(kh::format("{} {} {} {}", 0.1, 0.1F, 2.0, true), "0.1 0.1 2 true");
  EXPECT_EQ(kh::format("{{at: {}}}", kh::Tile{3, -2}), "{at: [3, -2]}");
  EXPECT_EQ(kh::format("{}", std::string_view()), "");
  PuppetGame().act([](WorldRef world) {
    EXPECT_EQ(world.format("{:?} or {:?}", world.name("oak"), kh::Name()), R"("oak" or "")");
  });
}

TEST(SdkTile, IsFlooredAndBoundedAndCrossesAsAList) {
  constexpr std::int32_t far = kh::Tile::farthest;
  EXPECT_EQ(kh::Tile::of(1.9, -0.1), (kh::Tile{1, -1}));
  EXPECT_EQ(kh::Tile::of(1e300, std::numeric_limits<double>::quiet_NaN()), (kh::Tile{far, -far}));
  const kh::Tile tile = kh::Tile{4, 5} + kh::Tile{1, 2} - kh::Tile{2, 0};
  const Note note{.numbers = tile};
  EXPECT_EQ(note.numbers.to_vector(), (std::vector{3, 7}));
  EXPECT_EQ(kh::Tile::parse(note.numbers), tile);
  EXPECT_EQ(kh::Tile::parse(std::array{1, 2, 3}), std::nullopt);
}

TEST(SdkReflection, CallsAVerbByName) {
  PuppetGame().act([](WorldRef world) {
    EXPECT_FALSE(kh::Signature::find(world, KH_KIND_VERB, "steal"));
    const kh::Signature give = kh::Signature::find(world, KH_KIND_VERB, "give").value();
    EXPECT_EQ(give.qualified_name(), "puppet.give");
    EXPECT_EQ(give.manifest(world)["primary"].as_text(), "item");
    EXPECT_EQ(give.field_names(), (Lines{"item", "count", "weight", "to", "from"}));
    EXPECT_TRUE(give.field("item")->is_required());
    EXPECT_FALSE(give.fits(world, *give.field("item"), "plum"));

    kh::RecordBuffer args;
    kh::RecordBuffer answer;
    give.fill_defaults(args.bytes);
    const kh::FieldInfo& count = *give.field("count");
    const kh::Call as{.self = kh::world_entity, .actor = kh::world_entity, .omitted = 0b11100};
    ASSERT_TRUE(give.convert(world, *give.field("item"), "pear", args.bytes));
    EXPECT_FALSE(count.store(std::int64_t{1} << 40, args.bytes));
    ASSERT_TRUE(count.store(10, args.bytes));
    EXPECT_TRUE(give.call(world, args.bytes, as).refusal().code.is("invalid-argument"));
    ASSERT_TRUE(count.store(4, args.bytes));
    ASSERT_TRUE(give.call(world, args.bytes, as, answer.bytes).ok());
    const kh::Node result = world.node(give.result().load(world, answer.bytes));
    EXPECT_EQ(result["item"].as_text(), "pear");
    EXPECT_EQ(result["count"].as_integer(), 4);
  });
}

TEST(SdkReflection, ReadsAListOfRecords) {
  PuppetGame().act([](WorldRef world) {
    const std::array slots{BagSlotsItem{.title = "rope", .count = 3}};
    const Bag bag{.slots = slots};
    const kh::Signature type = kh::Signature::of(world, Bag::Meta::id);
    EXPECT_TRUE(type.field("counts")->item().is_scalar());
    const kh::Node read = world.node(type.record().load(world, &bag));
    EXPECT_EQ(read["slots"].at(0)["title"].as_text(), "rope");
    EXPECT_EQ(read["slots"].at(0)["count"].as_integer(), 3);
    EXPECT_EQ(kh::Declaration::all(world, KH_KIND_HOOK).back().name(), "before-trade");
    EXPECT_TRUE(
        is_misuse([&] { return kh::Signature::of(world, kits::calendar::State::Meta::id); }));
  });
}

}  // namespace
}  // namespace kithost::test
