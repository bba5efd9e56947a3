#include "saves/fingerprint.hpp"

#include <fmt/format.h>

#include "project/mods.hpp"
#include "store/digest.hpp"
#include "store/hash.hpp"

namespace kithost {
namespace {

Value hash_of(const Value& value) {
  Digest digest;
  digest.add_value(value);
  return to_hex(digest.value());
}

template <class Describe>
void add_changes(const Value& recorded, const Value& today, std::vector<std::string>& changes,
                 Describe describe) {
  for (const Member& member : recorded.members()) {
    if (member.value != today[member.key])
      changes.push_back(describe(member.key, member.value, today[member.key]));
  }
  for (const Member& member : today.members()) {
    if (recorded.find(member.key) == nullptr)
      changes.push_back(describe(member.key, Value(), member.value));
  }
}

const char* what_happened(const Value& before, const Value& after) {
  if (before.is_null()) return "is new";
  return after.is_null() ? "is gone" : "has changed";
}

}  // namespace

Value fingerprint_of(const Project& project) {
  Value kits = Value::map();
  Value config = Value::map();
  for (const auto& [id, value] : project.configs) {
    kits.set(id, project.catalog.manifest(id)->version.to_string());
    config.set(id, hash_of(value));
  }
  std::vector<Member> content;
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    for (const Member& document : project.documents[project.catalog.index_of(*kind)].members()) {
      content.push_back({fmt::format("{}/{}", kind->qualified_name(), document.key),
                         hash_of(as_written(project, *kind, document)),
                         {},
                         static_cast<std::uint32_t>(content.size())});
    }
  }
  for (const auto& [path, file] : project.files) {
    content.push_back(
        {"file " + path, hash_of(file->text), {}, static_cast<std::uint32_t>(content.size())});
  }
  Value fingerprint = Value::map({{"hashVersion", hash_version},
                                  {"kits", kits},
                                  {"config", config},
                                  {"content", Value::map_of(std::move(content))}});
  if (Value mods = choices_in_force(*project.plugins); !mods.is_null())
    fingerprint.set("mods", std::move(mods));
  return fingerprint;
}

bool compare_fingerprints(const Value& recorded, const Value& today, const Location& where,
                          Diagnostics& diagnostics) {
  std::vector<std::string> changes;
  add_changes(recorded["kits"], today["kits"], changes,
              [](const std::string& id, const Value& before, const Value& after) {
                if (before.is_null() || after.is_null())
                  return fmt::format("the kit {} {}", id, what_happened(before, after));
                return fmt::format("the kit {} was {} and is now {}", id, before.as_text(),
                                   after.as_text());
              });
  for (const Member& kit : recorded["config"].members()) {
    const Value* now = today["config"].find(kit.key);
    if (now != nullptr && *now != kit.value)
      changes.push_back(fmt::format("the config of {} has changed", kit.key));
  }
  add_changes(recorded["content"], today["content"], changes,
              [](const std::string& id, const Value& before, const Value& after) {
                return fmt::format("the content {} {}", id, what_happened(before, after));
              });
  if (recorded["hashVersion"] != today["hashVersion"])
    changes.emplace_back("the host now hashes in another way");

  constexpr std::size_t most_shown = 20;
  if (const std::size_t count = changes.size(); count > most_shown) {
    changes.resize(most_shown);
    changes.push_back(fmt::format("{} more things differ", count - most_shown));
  }
  for (const std::string& change : changes) {
    diagnostics.warning("replay-differs", where, "since this was recorded, " + change,
                        "the replay may play differently; use the kits and content that it was "
                        "recorded with, or record it again");
  }
  return changes.empty();
}

}  // namespace kithost
