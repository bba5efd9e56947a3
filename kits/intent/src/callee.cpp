#include "callee.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

namespace kits::intent {
namespace {

struct Part {
  std::string_view name;
  kh_type type;
  std::size_t offset;
  std::size_t size;
  bool is_for_verbs = false;
};

constexpr std::array<Part, 8> parts{{
    {"tile", KH_TYPE_LIST, offsetof(Offer, tile), sizeof(kh_list), true},
    {"handler", KH_TYPE_NAME, offsetof(Offer, handler), sizeof(kh_name)},
    {"actor", KH_TYPE_ENTITY, offsetof(Offer, actor), sizeof(kh_entity)},
    {"scene", KH_TYPE_ENTITY, offsetof(Offer, scene), sizeof(kh_entity)},
    {"x", KH_TYPE_I32, offsetof(Offer, x), sizeof(std::int32_t)},
    {"y", KH_TYPE_I32, offsetof(Offer, y), sizeof(std::int32_t)},
    {"item", KH_TYPE_NAME, offsetof(Offer, item), sizeof(kh_name)},
    {"act", KH_TYPE_BOOL, offsetof(Offer, act), sizeof(bool)},
}};

const Part* part_for(const kh_field& field) {
  const auto found = std::ranges::find(parts, kh::Text(field.name).view(), &Part::name);
  if (found == parts.end() || found->type != field.type) return nullptr;
  if (field.type != KH_TYPE_LIST) return &*found;
  const kh::List<kh_field> items(field.item->fields);
  return items.size() == 1 && items[0].type == KH_TYPE_I32 ? &*found : nullptr;
}

bool takes(const kh_record& record, std::string_view name) {
  return std::ranges::any_of(kh::List<kh_field>(record.fields), [&](const kh_field& field) {
    return kh::Text(field.name).view() == name && part_for(field) != nullptr;
  });
}

bool look_up(const kh::Game& game, kh_kind kind, kh::Text name, kh_id& id, kh_declaration& found) {
  const kh::Api& api = game.api();
  found.size = sizeof found;
  return api.check(api.reflection->bind(api.context, kind, name.raw(), {}, nullptr, &id)) &&
         api.check(api.reflection->describe(api.context, id, &found));
}

}  // namespace

Callee::Callee(kh_id id, const kh_record& record, bool is_verb)
    : id_(id),
      is_verb_(is_verb),
      defaults_(kh::to_size(record.record_size / sizeof(std::uint64_t) + 1)),
      record_size_(record.record_size) {
  if (record_size_ != 0) std::memcpy(defaults_.data(), record.defaults, kh::to_size(record_size_));
  const kh::List<kh_field> fields(record.fields);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const kh_field& field = fields[index];
    const Part* part = part_for(field);
    if (part != nullptr && (part->is_for_verbs || !is_verb)) {
      copies_.push_back({part->offset, kh::to_size(field.offset), part->size});
      continue;
    }
    omitted_ |= std::uint64_t{1} << index;
    if ((field.flags & KH_FIELD_REQUIRED) != 0) unfilled_ = kh::Text(field.name).string();
  }
}

Callee Callee::callback(const kh::Game& game, kh::Text name) {
  kh_id id = 0;
  kh_declaration found{};
  if (!look_up(game, KH_KIND_SERVICE, name, id, found)) throw kh::Error(game.api().last_error());
  Callee callee(id, *found.record, false);
  const kh::List<kh_field> result(found.result->fields);
  if (!takes(*found.record, "act") || result.size() != 1 || result[0].type != KH_TYPE_BOOL) {
    throw kh::Error(name.string() + " must take `act: bool` and have `result: bool`");
  }
  if (!callee.unfilled_.empty()) {
    throw kh::Error(name.string() + " takes \"" + callee.unfilled_ +
                    "\", which by its name or type is not among those of intents.add_handler");
  }
  return callee;
}

std::optional<Callee> Callee::verb(const kh::Game& game, const kh::Node& name) {
  kh_id id = 0;
  kh_declaration found{};
  if (!look_up(game, KH_KIND_VERB, name.as_text(), id, found)) return std::nullopt;
  game.permit(name, KH_KIND_VERB, name.as_text());
  Callee callee(id, *found.record, true);
  const std::string_view kind = game.node(kh::Value(found.manifest))["kind"].as_text();
  std::string fault;
  if (!kind.empty() && kind != "action") {
    fault = "is a " + std::string(kind) + ", which does nothing";
  } else if (!takes(*found.record, "tile")) {
    fault = "takes no `tile`";
  } else if (!callee.unfilled_.empty()) {
    fault = "needs \"" + callee.unfilled_ + "\" too";
  }
  if (!fault.empty()) {
    game.error(name, "bad-handler", "the verb " + std::string(name.as_text()) + " " + fault,
               "name a handler, or an action that needs only `tile`");
  }
  return callee;
}

kh::Result<bool> Callee::call(const kh::World& world, const Offer& offer) const {
  std::vector<std::uint64_t> record = defaults_;
  for (const Copy& copy : copies_) {
    std::memcpy(reinterpret_cast<std::byte*>(record.data()) + copy.to,
                reinterpret_cast<const std::byte*>(&offer) + copy.from, copy.size);
  }
  const kh_entity actor = offer.actor.handle();
  const kh_call request{sizeof(kh_call), record.data(), record_size_,   omitted_,
                        actor,           actor,         KH_ORIGIN_GAME, 0};
  bool applies = true;
  kh_outcome outcome{sizeof(kh_outcome), is_verb_ ? nullptr : &applies, sizeof applies, 0, {}};
  const kh::Api& api = world.api();
  if (api.check(api.calls->call(api.context, id_, &request, &outcome))) return applies;
  return kh::refuse(kh::Name::from_hash(outcome.code), kh::Text(outcome.message).string());
}

}  // namespace kits::intent
