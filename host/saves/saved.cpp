#include "saves/saved.hpp"

#include <kithost/abi/loop.h>
#include <kithost/abi/scenes.h>

#include <algorithm>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "manifest/manifest.hpp"
#include "saves/envelope.hpp"
#include "store/misuse.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

/// Leaves room to count on for ever without wrapping.
constexpr std::uint64_t largest_counter = std::uint64_t{1} << 62;

void expect(bool holds, const char* otherwise) {
  if (!holds) throw Damaged(otherwise);
}

Value read_map(ByteReader& reader) {
  Value map = canonical(reader.get_value());
  expect(map.is_map(), "fields are not a map");
  return map;
}

void read_streams(ByteReader& reader, Streams& streams) {
  for (std::uint32_t count = reader.get_count(); count > 0; --count) {
    Stream stream{reader.get<kh_name>(), {}};
    for (std::uint64_t& word : stream.words) word = reader.get<std::uint64_t>();
    expect(streams.empty() || streams.back().name < stream.name, "random streams are out of order");
    expect(stream.words != Stream().words, "a random stream is all zeros");
    streams.push_back(stream);
  }
}

void read_timers(ByteReader& reader, SavedKit& kit) {
  kit.timers_issued = reader.get<std::int64_t>();
  expect(static_cast<std::uint64_t>(kit.timers_issued) < largest_counter,
         "there are too many timers");
  for (std::uint32_t count = reader.get_count(); count > 0; --count) {
    const std::int64_t previous = kit.timers.empty() ? 0 : kit.timers.back().handle;
    // A braced list is evaluated in order.
    const auto& timer = kit.timers.emplace_back(
        SavedKit::Timer{reader.get<std::int64_t>(), reader.get<kh_entity>(),
                        reader.get<std::uint64_t>(), reader.get<std::uint64_t>(), reader.get_text(),
                        reader.get_text(), read_columns(reader, 1)});
    expect(timer.handle > previous && timer.handle <= kit.timers_issued, "timers are out of order");
    expect(timer.remaining > 0 && timer.remaining <= limits::timer_ticks &&
               timer.period <= limits::timer_ticks,
           "a timer's time is impossible");
  }
}

void read_update_notes(const Value& header, Saved& saved) {
  for (const Value& handle : header["parked"].items())
    saved.parked_entities.insert(static_cast<kh_entity>(handle.as_integer()));
  if (header["newest"].is_map()) saved.migrations.newest = canonical(header["newest"]);
  if (header["renames"].is_list()) saved.migrations.renames = canonical(header["renames"]);
  for (const Value& rename : saved.migrations.renames.items()) {
    expect(!rename["from"].as_text().empty() && !rename["to"].as_text().empty(),
           "a rename in its header is malformed");
  }
  // A save that does not list its one-way kits leaves them all so.
  const Value& one_way = header["oneWay"];
  for (auto& [id, kit] : saved.kits) {
    if (one_way.is_list()) kit.is_one_way = std::ranges::count(one_way.items(), Value(id)) != 0;
    const Value& seen = header["absent"][id];
    if (!seen.is_integer()) continue;
    expect(
        seen.as_integer() >= 0 && seen.as_integer() <= std::ssize(saved.migrations.renames.items()),
        "a kit in its header is malformed");
    kit.renames_seen = static_cast<std::size_t>(seen.as_integer());
  }
}

}  // namespace

SavedHost SavedHost::parse(std::string_view section) {
  ByteReader reader(section);
  SavedHost host;
  host.tick = reader.get<std::uint64_t>();
  host.seed = reader.get<std::uint64_t>();
  host.rate = reader.get<std::uint32_t>();
  expect(host.tick < largest_counter, "its tick is impossible");
  expect(host.rate == 0 || (host.rate >= KH_MIN_HZ && host.rate <= KH_MAX_HZ),
         "its rate is impossible");
  host.free = Handles(reader);
  host.retired = Handles(reader);
  for (std::uint32_t count = reader.get_count(); count > 0; --count) {
    host.scenes.push_back({reader.get<kh_entity>(), reader.get_text(), reader.get<std::uint8_t>(),
                           reader.get<std::uint8_t>() != 0});
    expect(host.scenes.back().state <= KH_SCENE_DORMANT, "a scene's state is impossible");
  }
  host.stack = Handles(reader);
  for (std::uint32_t count = reader.get_count(); count > 0; --count) {
    host.groups.push_back({reader.get<kh_entity>(), Handles(reader)});
  }
  for (std::uint32_t count = reader.get_count(); count > 0; --count) {
    host.details.push_back(
        {reader.get<kh_entity>(), reader.get_text(), read_map(reader), Handles(reader)});
  }
  host.variables = read_map(reader);
  host.edits = read_map(reader);
  host.loading = reader.get_text();
  host.loading_due = reader.get<std::uint64_t>();
  expect(host.loading_due < largest_counter, "a load's time is impossible");
  reader.expect_end();
  return host;
}

SavedKit SavedKit::parse(std::string_view section) {
  SavedKit kit;
  if (section.empty()) return kit;
  ByteReader reader(section);
  kit.state = read_columns(reader, 1);
  for (std::uint32_t count = reader.get_count(); count > 0; --count) {
    Group& group = kit.groups.emplace_back(Group{Handles(reader), {}});
    for (std::uint32_t components = reader.get_count(); components > 0; --components) {
      group.components.push_back({reader.get_text(), read_columns(reader, group.entities.size())});
    }
  }
  read_streams(reader, kit.streams);
  read_timers(reader, kit);
  kit.payload = reader.take(reader.get<std::uint64_t>());
  kit.name_table = reader.rest();
  try {
    for (std::uint32_t count = reader.get_count(); count > 0; --count)
      kit.names.intern(reader.get_text());
  } catch (const Misuse& collision) {
    throw Damaged(collision.what());
  }
  reader.expect_end();
  return kit;
}

Saved Saved::parse(const SaveData& save) {
  const std::vector<std::string_view> blocks = unseal(save);
  Diagnostics faults;
  const Value header = parse_json(blocks[0], save.name, faults).value_or(Value());
  const auto sections = header["sections"].items();
  const auto parked = header["parkedSections"].items();
  expect(header["game"]["id"].is_text() && sections.size() + parked.size() + 2 == blocks.size(),
         "its header is malformed");

  Saved saved;
  saved.game = canonical(header["game"]);
  saved.host = blocks[1];
  saved.label = header["label"].as_text();
  for (const Member& kit : header["kits"].members()) {
    const auto version = Version::parse(kit.value.as_text());
    expect(version && kit.key != host_id, "a kit in its header is malformed");
    saved.kits[kit.key].version = *version;
  }
  for (std::size_t index = 0; index < sections.size(); ++index) {
    const auto kit = saved.kits.find(sections[index].as_text());
    expect(kit != saved.kits.end() && kit->second.section.empty(),
           "a section belongs to no one kit");
    kit->second.section = blocks[index + 2];
  }
  for (std::size_t index = 0; index < parked.size(); ++index) {
    const std::string kit(parked[index]["kit"].as_text());
    expect(saved.kits.contains(kit), "a parked section belongs to no kit");
    saved.parked_sections.push_back(
        {kit, blocks[sections.size() + index + 2], parked[index]["whole"].as_bool()});
  }
  read_update_notes(header, saved);
  return saved;
}

}  // namespace kithost
