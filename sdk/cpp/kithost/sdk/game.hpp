#pragma once

#include <kithost/sdk/context.hpp>

namespace kh {

struct Period {
  std::uint64_t every = 1;
  std::uint64_t offset = 0;
  double hz = 0;  ///< When positive, it is used in place of `every`.
};

/// A text file that a document names.
struct File {
  std::string_view path;  ///< From content/.
  std::string_view text;  ///< UTF-8 with LF line ends.
  Node source;
};

/// The game as a kit's `compile` sees it: config and content, and no world.
class Game : public Context {
 public:
  /// Reports a fault at a value or key. The game will not open, but go on and report the rest.
  void error(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_ERROR, where, code, message, hint);
  }

  void warning(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_WARNING, where, code, message, hint);
  }

  /// `path` is taken from the folder of the file that it is written in. A fault is reported.
  [[nodiscard]] std::optional<File> open(const Value& path) const {
    kh_file file{sizeof(kh_file), {}, {}, nullptr};
    if (!api_.check(api_.files->open(api_.context, &path.raw(), &file))) return std::nullopt;
    return File{Text(file.path).view(), Text(file.text).view(), place(file.node)};
  }

  /// A fault is reported.
  [[nodiscard]] std::optional<Node> parse_json(const File& file) const {
    kh_value document{};
    const kh_status status = api_.files->parse(api_.context, file.source.raw().node, &document);
    return api_.check(status) ? std::optional(node(Value(document))) : std::nullopt;
  }

  /// The place of one byte of the file's text, for a diagnostic or for `Value::from`.
  [[nodiscard]] Node locate(const File& file, std::size_t offset) const {
    const kh_node* where = nullptr;
    api_.check(api_.files->locate(api_.context, file.source.raw().node, offset, &where));
    return place(where);
  }

  /// The plugin that wrote this, or anything in it. None when it is all the game's own.
  [[nodiscard]] Name author(const Value& value) const {
    kh_name plugin = 0;
    api_.check(api_.plugins->author(api_.context, value.raw().node, &plugin));
    return Name::from_hash(plugin);
  }

  /// Says that saves know something by this name, so that a migration may rename or remove it.
  /// As `kh_saves.declare`.
  void declare_saved_name(Text kind, Text id = {}, Text owner = {}) const {
    api_.check(api_.saves->declare(api_.context, kind.raw(), id.raw(), owner.raw()));
  }

  /// As `documents_of`, with each document cut down to the members named `key`. With no key, only
  /// the ids are read. An edit to anything else then does not compile this kit again.
  /// As `kh_content.excerpts`.
  [[nodiscard]] Node excerpts_of(Text kind, Text key = {}, const Node& where = {}) const {
    return read_excerpts(kind, {}, key, where);
  }
  /// Only the ids of a kind's documents. None if its optional kit is absent.
  template <Declared<KH_KIND_CONTENT> Kind>
  [[nodiscard]] std::vector<Name> ids() const {
    kh_value found{};
    api_.check(api_.content->excerpts(api_.context, Kind::Meta::id, {}, {}, &found));
    std::vector<Name> all;
    for (const auto& member : node(Value(found)).members()) all.push_back(member.first.as_name());
    return all;
  }
  /// As `excerpts_of`, for one document. It does not `exist` if the game lacks that document.
  [[nodiscard]] Node excerpt_of(Text kind, std::string_view id, Text key = {}) const {
    return id.empty() ? Node() : read_excerpts(kind, id, key, {})[id];
  }

  /// Adds a name to a set that some manifest declares under `names`.
  void define_name(Text set, const Value& name) const {
    api_.check(api_.content->define_name(api_.context, set.raw(), &name.raw()));
  }
  /// Asks for a warning at `name` unless it is in the set when every kit has compiled.
  void mention_name(Text set, const Value& name) const {
    api_.check(api_.content->mention_name(api_.context, set.raw(), &name.raw()));
  }

  /// Reports it when a plugin wrote `value` and may not use `name`. As `kh_plugins.permit`.
  bool permit(const Value& value, kh_kind kind, Text name) const {
    return api_.check(api_.plugins->permit(api_.context, value.raw().node, kind, name.raw()));
  }

  /// `schema` is a JSON Schema with a `default`. A fault is reported.
  void declare_setting(const Value& name, const Value& schema) const {
    api_.check(api_.settings->declare(api_.context, &name.raw(), &schema.raw()));
  }

  void configure_tick(std::int64_t hz, std::int64_t max_catch_up) const {
    api_.check(api_.loop->configure(api_.context, static_cast<std::uint32_t>(hz),
                                    static_cast<std::uint32_t>(max_catch_up)));
  }

  /// Sets the period of the system, or of all systems of the kit, that the text `system` names.
  void set_period(const Node& system, const Period& period) const {
    const kh_period raw{sizeof(kh_period), period.every, period.offset, period.hz,
                        system.raw().node};
    api_.check(api_.loop->set_period(api_.context, Text(system.as_text()).raw(), &raw));
  }

 private:
  [[nodiscard]] Node read_excerpts(Text kind, Text id, Text key, const Node& where) const {
    kh_id bound = 0;
    kh_value found{};
    if (api_.check(api_.reflection->bind(api_.context, KH_KIND_CONTENT, kind.raw(), {},
                                         where.raw().node, &bound))) {
      api_.check(api_.content->excerpts(api_.context, bound, id.raw(), key.raw(), &found));
    }
    return node(Value(found));
  }

  [[nodiscard]] Node place(const kh_node* where) const {
    return node(Value(kh_value{KH_VALUE_NULL, {}, where}));
  }
};

}  // namespace kh
