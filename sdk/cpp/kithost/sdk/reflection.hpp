#pragma once

#include <cstddef>
#include <cstring>
#include <kithost/sdk/context.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// For a kit that uses the declarations of kits that it has no header of:
///
///   const auto verb = kh::Signature::find(world, KH_KIND_VERB, "give_item");
///   kh::RecordBuffer args;
///   verb->fill_defaults(args.bytes);
///   if (verb->convert(world, *verb->field("item"), "seed", args.bytes))
///     return verb->call(world, args.bytes);
///
/// What describes a declaration lives as long as the context that found it.
namespace kh {

/// Room for any record. It is left uninitialised, since most records use little of it.
struct alignas(8) RecordBuffer {
  std::byte bytes[64 * sizeof(kh_value)];
};

struct RecordInfo;

/// One field of a record. `type` and `offset` are those of `kh_field`.
struct FieldInfo : kh_field {
  /// Empty for the one field of a scalar result or list item.
  [[nodiscard]] std::string_view name() const { return Text(kh_field::name).view(); }
  /// Only a list has one.
  [[nodiscard]] const RecordInfo& item() const {
    return *reinterpret_cast<const RecordInfo*>(kh_field::item);
  }
  [[nodiscard]] bool is_mutable() const { return (flags & KH_FIELD_MUTABLE) != 0; }
  [[nodiscard]] bool is_required() const { return (flags & KH_FIELD_REQUIRED) != 0; }
  [[nodiscard]] bool is_integer() const { return type >= KH_TYPE_U8 && type <= KH_TYPE_I64; }

  /// This field of `record`. Text is not copied, and a list is made as by `make_list`.
  [[nodiscard]] Value load(const Context& context, const void* record) const;

  /// Stores a bool, integer, f64, name or entity quickly, without checking the field's schema.
  /// Gives false for a value of another type, or out of range. Then use `Signature::convert`.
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

  /// Null when there is none.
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

  /// `field` must be one of this record's.
  [[nodiscard]] std::uint32_t index_of(const FieldInfo& field) const {
    const auto* first = static_cast<const std::byte*>(kh_record::fields.data);
    const auto distance = reinterpret_cast<const std::byte*>(&field) - first;
    return static_cast<std::uint32_t>(static_cast<std::size_t>(distance) /
                                      kh_record::fields.stride);
  }

  /// Whether it is one field with no name, as `result: bool` is.
  [[nodiscard]] bool is_scalar() const { return !fields().empty() && fields()[0].name().empty(); }

  void fill_defaults(std::byte* record) const {
    if (record_size != 0) std::memcpy(record, defaults, to_size(record_size));
  }

  /// A map of the fields, or a scalar's one value. Null when it has no fields.
  [[nodiscard]] Value load(const Context& context, const void* record) const {
    if (fields().empty()) return {};
    if (is_scalar()) return fields()[0].load(context, record);
    std::vector<std::pair<Text, Value>> members;
    for (const FieldInfo& each : fields())
      members.emplace_back(each.name(), each.load(context, record));
    return context.make_map(members);
  }

  /// A list of such records.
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

  /// Those of every kit in the game, by kit and name.
  static std::vector<Declaration> all(const Context& context, kh_kind kind) {
    std::vector<Declaration> found;
    for (const kh_declaration& each : context.declarations(kind)) found.emplace_back(each);
    return found;
  }

  [[nodiscard]] std::string_view kit() const { return Text(raw_.kit).view(); }
  [[nodiscard]] std::string_view name() const { return Text(raw_.name).view(); }
  [[nodiscard]] std::string qualified_name() const { return format("{}.{}", kit(), name()); }
  /// Its entry in kit.yaml.
  [[nodiscard]] Node manifest(const Context& context) const {
    return context.node(Value(raw_.manifest));
  }

  /// Its fields or arguments.
  [[nodiscard]] const RecordInfo& record() const {
    return *reinterpret_cast<const RecordInfo*>(raw_.record);
  }
  [[nodiscard]] const RecordInfo& result() const {
    return *reinterpret_cast<const RecordInfo*>(raw_.result);
  }

  // Shorthand for those of `record()`.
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

/// A declaration with an id, which the kit can therefore use. One that was found while compiling
/// holds in every world.
class Signature : public Declaration {
 public:
  Signature() = default;

  /// Finds "NAME" or "KIT.NAME". With an `owner`, a bare name is sought only in that kit and its
  /// dependencies. When nothing or several things match, `api().last_error()` says so. While
  /// compiling, that is also reported at `where`, if it is given.
  static std::optional<Signature> find(const Context& context, kh_kind kind, std::string_view name,
                                       const Value& where = {}, std::string_view owner = {}) {
    const Api& api = context.api();
    kh_id id = 0;
    const kh_status status = api.reflection->bind(api.context, kind, Text(name).raw(),
                                                  Text(owner).raw(), where.raw().node, &id);
    if (!api.check(status)) return std::nullopt;
    return of(context, id);
  }

  /// Throws for an import from an optional kit that is absent.
  static Signature of(const Context& context, kh_id id) {
    const Api& api = context.api();
    kh_declaration found{};
    found.size = sizeof found;
    if (!api.check(api.reflection->describe(api.context, id, &found)))
      throw Error("a declaration of an absent kit was asked for; test with available<>() first");
    return {id, found};
  }

  [[nodiscard]] kh_id id() const { return id_; }

  /// Checks the value against the field's schema, and stores it in `record`. When it does not fit,
  /// that is reported while compiling, and otherwise `api().last_error()` says why.
  [[nodiscard]] bool convert(const Context& context, const FieldInfo& field, const Value& value,
                             std::byte* record) const {
    const Api& api = context.api();
    return api.check(api.reflection->convert(api.context, id_, index_of(field), &value.raw(),
                                             record + field.offset));
  }

  /// As `convert`, but it stores nothing.
  [[nodiscard]] bool fits(const Context& context, const FieldInfo& field,
                          const Value& value) const {
    RecordBuffer scratch;
    return convert(context, field, value, scratch.bytes);
  }

  /// Calls a verb, or a service function that is marked `callback`. `args` is a whole `record()`.
  /// `answer` has room for a whole `result()`, or is null.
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
