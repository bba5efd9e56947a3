#pragma once

#include <cstddef>
#include <cstring>
#include <kithost/sdk/context.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Reflection, for using the declarations of kits whose headers you do not have:
///
///   const auto verb = kh::Signature::find(world, KH_KIND_VERB, "give_item");
///   kh::RecordBuffer args;
///   verb->fill_defaults(args.bytes);
///   if (verb->convert(world, *verb->field("item"), "seed", args.bytes))
///     return verb->call(world, args.bytes);
///
/// A declaration, with its records and fields, is valid for as long as the context that found it.
namespace kh {

/// A buffer that is large enough for any record. It is uninitialised, because most records use
/// little of it.
struct alignas(8) RecordBuffer {
  std::byte bytes[64 * sizeof(kh_value)];
};

struct RecordInfo;

/// One field of a record. It inherits `type` and `offset` from `kh_field`.
struct FieldInfo : kh_field {
  /// The field's name. It is empty for the only field of a scalar result or list item.
  [[nodiscard]] std::string_view name() const { return Text(kh_field::name).view(); }
  /// The layout of the field's items. Call it only for a list field.
  [[nodiscard]] const RecordInfo& item() const {
    return *reinterpret_cast<const RecordInfo*>(kh_field::item);
  }
  [[nodiscard]] bool is_mutable() const { return (flags & KH_FIELD_MUTABLE) != 0; }
  [[nodiscard]] bool is_required() const { return (flags & KH_FIELD_REQUIRED) != 0; }
  [[nodiscard]] bool is_integer() const { return type >= KH_TYPE_U8 && type <= KH_TYPE_I64; }

  /// Reads this field from `record`. Text is not copied. A list is created with `make_list`.
  [[nodiscard]] Value load(const Context& context, const void* record) const;

  /// A fast way to write a boolean, integer, f64, name or entity. It does not check the field's
  /// schema. Returns false if the value has another type or is out of the type's range. In that
  /// case, use `Signature::convert`.
  bool store(const Value& value, std::byte* record) const {
    switch (type) {
      case KH_TYPE_BOOL: return value.is_bool() && put(record, value.as_bool());
      case KH_TYPE_U8: return put_integer<std::uint8_t>(record, value);
      case KH_TYPE_U16: return put_integer<std::uint16_t>(record, value);
      case KH_TYPE_I32: return put_integer<std::int32_t>(record, value);
      case KH_TYPE_U32: return put_integer<std::uint32_t>(record, value);
      case KH_TYPE_I64: return put_integer<std::int64_t>(record, value);
      case KH_TYPE_F64: return value.is_number() && put(record, value.as_real());
      case KH_TYPE_NAME: return value.is_name() && put(record, value.raw().as.name);
      case KH_TYPE_ENTITY: return value.is_entity() && put(record, value.as_entity().handle());
      default: return false;
    }
  }

 private:
  template <class T>
  [[nodiscard]] T get(const void* record) const {
    T cell;
    std::memcpy(&cell, static_cast<const std::byte*>(record) + offset, sizeof cell);
    return cell;
  }

  template <class T>
  bool put(std::byte* record, T cell) const {
    std::memcpy(record + offset, &cell, sizeof cell);
    return true;
  }

  template <class T>
  bool put_integer(std::byte* record, const Value& value) const {
    return value.is_integer() && std::in_range<T>(value.as_integer()) &&
           put(record, static_cast<T>(value.as_integer()));
  }
};

/// The layout of a component, an event, a verb's arguments, a result or a list's item.
struct RecordInfo : kh_record {
  [[nodiscard]] List<FieldInfo> fields() const { return List<FieldInfo>(kh_record::fields); }

  /// Finds a field by name, or returns null.
  [[nodiscard]] const FieldInfo* field(std::string_view name) const {
    for (const FieldInfo& each : fields()) {
      if (each.name() == name) return &each;
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<std::string> field_names() const {
    std::vector<std::string> names;
    for (const FieldInfo& each : fields()) names.emplace_back(each.name());
    return names;
  }

  /// Returns the index of `field`, which must belong to this record.
  [[nodiscard]] std::uint32_t index_of(const FieldInfo& field) const {
    const auto* first = static_cast<const std::byte*>(kh_record::fields.data);
    const auto distance = reinterpret_cast<const std::byte*>(&field) - first;
    return static_cast<std::uint32_t>(static_cast<std::size_t>(distance) /
                                      kh_record::fields.stride);
  }

  /// Whether the record is a single unnamed field, as with `result: bool`.
  [[nodiscard]] bool is_scalar() const { return !fields().empty() && fields()[0].name().empty(); }

  void fill_defaults(std::byte* record) const {
    if (record_size != 0) std::memcpy(record, defaults, to_size(record_size));
  }

  /// Reads a record as a map of its fields. A scalar record gives its one value, and a record with
  /// no fields gives null.
  [[nodiscard]] Value load(const Context& context, const void* record) const {
    if (fields().empty()) return {};
    if (is_scalar()) return fields()[0].load(context, record);
    std::vector<std::pair<Text, Value>> members;
    for (const FieldInfo& each : fields())
      members.emplace_back(each.name(), each.load(context, record));
    return context.make_map(members);
  }

  /// Reads a list of records that have this layout.
  [[nodiscard, gnu::noinline]] Value load_list(const Context& context, const kh_list& list) const {
    std::vector<Value> items;
    items.reserve(to_size(list.count));
    for (std::uint64_t index = 0; index < list.count; ++index)
      items.push_back(
          load(context, static_cast<const std::byte*>(list.data) + index * list.stride));
    return context.make_list(items);
  }
};

inline Value FieldInfo::load(const Context& context, const void* record) const {
  switch (type) {
    case KH_TYPE_BOOL: return get<std::uint8_t>(record) != 0;
    case KH_TYPE_U8: return std::int64_t{get<std::uint8_t>(record)};
    case KH_TYPE_U16: return std::int64_t{get<std::uint16_t>(record)};
    case KH_TYPE_I32: return std::int64_t{get<std::int32_t>(record)};
    case KH_TYPE_U32: return std::int64_t{get<std::uint32_t>(record)};
    case KH_TYPE_I64: return get<std::int64_t>(record);
    case KH_TYPE_F32: return double{get<float>(record)};
    case KH_TYPE_F64: return get<double>(record);
    case KH_TYPE_NAME: return Name::from_hash(get<kh_name>(record));
    case KH_TYPE_ENTITY: return Entity(get<kh_entity>(record));
    case KH_TYPE_TEXT: return Text(get<kh_str>(record));
    case KH_TYPE_LIST: return item().load_list(context, get<kh_list>(record));
    default: return Value(get<kh_value>(record));
  }
}

/// Something that a manifest declares.
class Declaration {
 public:
  Declaration() = default;
  explicit Declaration(const kh_declaration& raw) : raw_(raw) {}

  /// Returns every kit's declarations of one kind, ordered by kit and then by name.
  static std::vector<Declaration> all(const Context& context, kh_kind kind) {
    std::vector<Declaration> found;
    for (const kh_declaration& each : context.declarations(kind)) found.emplace_back(each);
    return found;
  }

  [[nodiscard]] std::string_view kit() const { return Text(raw_.kit).view(); }
  [[nodiscard]] std::string_view name() const { return Text(raw_.name).view(); }
  [[nodiscard]] std::string qualified_name() const { return format("{}.{}", kit(), name()); }
  /// The declaration's entry in kit.yaml.
  [[nodiscard]] Node manifest(const Context& context) const {
    return context.node(Value(raw_.manifest));
  }

  /// The layout of its fields or arguments.
  [[nodiscard]] const RecordInfo& record() const {
    return *reinterpret_cast<const RecordInfo*>(raw_.record);
  }
  [[nodiscard]] const RecordInfo& result() const {
    return *reinterpret_cast<const RecordInfo*>(raw_.result);
  }

  // Shorthand for the same methods of `record()`.
  [[nodiscard]] List<FieldInfo> fields() const { return record().fields(); }
  [[nodiscard]] const FieldInfo* field(std::string_view name) const { return record().field(name); }
  [[nodiscard]] std::vector<std::string> field_names() const { return record().field_names(); }
  [[nodiscard]] std::uint32_t index_of(const FieldInfo& field) const {
    return record().index_of(field);
  }
  void fill_defaults(std::byte* into) const { record().fill_defaults(into); }

 private:
  kh_declaration raw_{};
};

/// A declaration together with the id that your kit needs to use it. A signature that is found in
/// `compile` is valid in every world.
class Signature : public Declaration {
 public:
  Signature() = default;

  /// Finds "NAME" or "KIT.NAME". If you pass `owner`, an unqualified name is searched for only in
  /// that kit and its dependencies. If no declaration matches or several do, returns nothing, and
  /// `api().last_error()` gives the reason. In `compile`, the host also reports an error at `where`
  /// if you pass it.
  static std::optional<Signature> find(const Context& context, kh_kind kind, std::string_view name,
                                       const Value& where = {}, std::string_view owner = {}) {
    const Api& api = context.api();
    kh_id id = 0;
    const kh_status status = api.reflection->bind(api.context, kind, Text(name).raw(),
                                                  Text(owner).raw(), where.raw().node, &id);
    if (!api.check(status)) return std::nullopt;
    return of(context, id);
  }

  /// Returns the signature for an id. Throws for an import from an optional kit that is absent.
  static Signature of(const Context& context, kh_id id) {
    const Api& api = context.api();
    kh_declaration found{};
    found.size = sizeof found;
    if (!api.check(api.reflection->describe(api.context, id, &found)))
      throw Error("a declaration of an absent kit was asked for; test with available<>() first");
    return {id, found};
  }

  [[nodiscard]] kh_id id() const { return id_; }

  /// Checks a value against the field's schema, and writes it to `record`. Returns false if the
  /// value is invalid. In `compile` the host reports the error. At other times `api().last_error()`
  /// gives the reason.
  [[nodiscard]] bool convert(const Context& context, const FieldInfo& field, const Value& value,
                             std::byte* record) const {
    const Api& api = context.api();
    return api.check(api.reflection->convert(api.context, id_, index_of(field), &value.raw(),
                                             record + field.offset));
  }

  /// Like `convert`, but only checks the value.
  [[nodiscard]] bool fits(const Context& context, const FieldInfo& field,
                          const Value& value) const {
    RecordBuffer scratch;
    return convert(context, field, value, scratch.bytes);
  }

  /// Calls a verb, or a service function that is marked `callback`. `args` is a complete
  /// `record()`. `answer` is null, or has room for a complete `result()`.
  Result<> call(const Context& context, void* args, const Call& as = {},
                void* answer = nullptr) const {
    const Api& api = context.api();
    const kh_call request = Context::raw_call(args, record().record_size, as);
    kh_outcome outcome{sizeof(kh_outcome), answer, result().record_size, 0, {}};
    const kh_status status = api.calls->call(api.context, id_, &request, &outcome);
    if (api.check(status)) return {};
    return Context::refusal_of(status, outcome);
  }

 private:
  Signature(kh_id id, const kh_declaration& raw) : Declaration(raw), id_(id) {}

  kh_id id_ = 0;
};

}  // namespace kh
