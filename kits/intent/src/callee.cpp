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

const Part* part_for(const kh::FieldInfo& field) {
  const auto found = std::ranges::find(parts, field.name(), &Part::name);
  if (found == parts.end() || found->type != field.type) return nullptr;
  if (field.type != KH_TYPE_LIST) return &*found;
  const kh::List<kh::FieldInfo> items = field.item().fields();
  return items.size() == 1 && items[0].type == KH_TYPE_I32 ? &*found : nullptr;
}

bool takes(const kh::Signature& callee, std::string_view name) {
  const kh::FieldInfo* field = callee.field(name);
  return field != nullptr && part_for(*field) != nullptr;
}

}  // namespace

Callee::Callee(const kh::Signature& signature, bool is_verb)
    : signature_(signature), is_verb_(is_verb) {
  const kh::List<kh::FieldInfo> fields = signature.fields();
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const kh::FieldInfo& field = fields[index];
    const Part* part = part_for(field);
    if (part != nullptr && (part->is_for_verbs || !is_verb)) {
      copies_.push_back({part->offset, kh::to_size(field.offset), part->size});
      continue;
    }
    omitted_ |= std::uint64_t{1} << index;
    if (field.is_required()) unfilled_ = field.name();
  }
}

Callee Callee::callback(const kh::Game& game, kh::Text name) {
  const auto found = kh::Signature::find(game, KH_KIND_SERVICE, name.view());
  if (!found) throw kh::Error(game.api().last_error());
  Callee callee(*found, false);
  const kh::List<kh::FieldInfo> result = found->result().fields();
  if (!takes(*found, "act") || result.size() != 1 || result[0].type != KH_TYPE_BOOL) {
    throw kh::Error(kh::format("{} must take `act: bool` and have `result: bool`", name));
  }
  if (!callee.unfilled_.empty()) {
    throw kh::Error(kh::format(
        "{} takes {:?}, which by its name or type is not among those of intents.add_handler", name,
        callee.unfilled_));
  }
  return callee;
}

std::optional<Callee> Callee::verb(const kh::Game& game, const kh::Node& name) {
  const auto found = kh::Signature::find(game, KH_KIND_VERB, name.as_text());
  if (!found) return std::nullopt;
  game.permit(name, KH_KIND_VERB, name.as_text());
  Callee callee(*found, true);
  const std::string_view kind = found->manifest(game)["kind"].as_text();
  std::string fault;
  if (!kind.empty() && kind != "action") {
    fault = kh::format("is a {}, which does nothing", kind);
  } else if (!takes(*found, "tile")) {
    fault = "takes no `tile`";
  } else if (!callee.unfilled_.empty()) {
    fault = kh::format("needs {:?} too", callee.unfilled_);
  }
  if (!fault.empty()) {
    game.error(name, codes::bad_handler, kh::format("the verb {} {}", name.as_text(), fault),
               "name a handler, or an action that needs only `tile`");
  }
  return callee;
}

kh::Result<bool> Callee::call(const kh::World& world, const Offer& offer) const {
  kh::RecordBuffer record;
  signature_.fill_defaults(record.bytes);
  for (const Copy& copy : copies_) {
    std::memcpy(record.bytes + copy.to, reinterpret_cast<const std::byte*>(&offer) + copy.from,
                copy.size);
  }
  const kh::Call as{.self = offer.actor, .actor = offer.actor, .omitted = omitted_};
  bool applies = true;
  const kh::Result<> called =
      signature_.call(world, record.bytes, as, is_verb_ ? nullptr : &applies);
  if (called.refused()) return called.refusal();
  return applies;
}

}  // namespace kits::intent
