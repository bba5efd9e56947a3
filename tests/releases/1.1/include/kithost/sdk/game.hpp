#pragma once

#include <kithost/sdk/context.hpp>

namespace kh {

/// How often a system runs: on each tick for which `number % every == offset % every`.
struct Period {
  std::uint64_t every = 1;
  std::uint64_t offset = 0;
  double hz = 0;  ///< If positive, the runs per second, which overrides `every`.
};

/// A text file that a document refers to.
struct File {
  std::string_view path;  ///< Relative to content/.
  std::string_view text;  ///< UTF-8 with LF line endings.
  Node source;            ///< Identifies the file in diagnostics.
};

/// What a kit's `compile` receives: access to config and content, but no world.
class Game : public Context {
 public:
  /// Reports an error at a value or a key. The game will not open, but continue and report any
  /// other errors.
  void error(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_ERROR, where, code, message, hint);
  }

  /// Reports a warning at a value or a key. The game still opens.
  void warning(const Node& where, Text code, Text message, Text hint = {}) const {
    report(KH_SEVERITY_WARNING, where, code, message, hint);
  }

  /// Reads a text file. `path` is relative to the folder of the file in which it is written. On
  /// failure, reports the error and returns nothing.
  [[nodiscard]] std::optional<File> open(const Value& path) const {
    kh_file file{sizeof(kh_file), {}, {}, nullptr};
    if (!api_.check(api_.files->open(api_.context, &path.raw(), &file))) return std::nullopt;
    return File{Text(file.path).view(), Text(file.text).view(), place(file.node)};
  }

  /// Parses a file as JSON. On failure, reports the error and returns nothing.
  [[nodiscard]] std::optional<Node> parse_json(const File& file) const {
    kh_value document{};
    const kh_status status = api_.files->parse(api_.context, file.source.raw().node, &document);
    return api_.check(status) ? std::optional(node(Value(document))) : std::nullopt;
  }

  /// Returns the location of one byte of the file's text, for a diagnostic or for `Value::from`.
  [[nodiscard]] Node locate(const File& file, std::size_t offset) const {
    const kh_node* where = nullptr;
    api_.check(api_.files->locate(api_.context, file.source.raw().node, offset, &where));
    return place(where);
  }

  /// Returns the plugin that wrote this value or anything inside it, or an empty name if none did.
  [[nodiscard]] Name author(const Value& value) const {
    kh_name plugin = 0;
    api_.check(api_.plugins->author(api_.context, value.raw().node, &plugin));
    return Name::from_hash(plugin);
  }

  /// Declares that saves refer to something by this name, so that a migration can rename or remove
  /// it. See `kh_saves.declare`.
  void declare_saved_name(Text kind, Text id = {}, Text owner = {}) const {
    api_.check(api_.saves->declare(api_.context, kind.raw(), id.raw(), owner.raw()));
  }

  /// Like `documents_of`, but reduces each document to the members named `key`. With no key, reads
  /// only the ids. An edit in play to any other part then does not compile this kit again. See
  /// `kh_content.excerpts`.
  [[nodiscard]] Node excerpts_of(Text kind, Text key = {}, const Node& where = {}) const {
    return read_excerpts(kind, {}, key, where);
  }
  /// Returns the ids of a kind's documents. It is empty if the kind's optional kit is absent.
  template <Declared<KH_KIND_CONTENT> Kind>
  [[nodiscard]] std::vector<Name> ids() const {
    kh_value found{};
    api_.check(api_.content->excerpts(api_.context, Kind::Meta::id, {}, {}, &found));
    std::vector<Name> all;
    for (const auto& member : node(Value(found)).members()) all.push_back(member.first.as_name());
    return all;
  }
  /// Like `excerpts_of`, for one document. The result's `exists()` is false if there is no match.
  [[nodiscard]] Node excerpt_of(Text kind, std::string_view id, Text key = {}) const {
    return id.empty() ? Node() : read_excerpts(kind, id, key, {})[id];
  }

  /// Adds a name to a set that a manifest declares under `names`.
  void define_name(Text set, const Value& name) const {
    api_.check(api_.content->define_name(api_.context, set.raw(), &name.raw()));
  }
  /// Records a use of a name. The host warns at `name` if it is not in the set when every kit has
  /// compiled.
  void mention_name(Text set, const Value& name) const {
    api_.check(api_.content->mention_name(api_.context, set.raw(), &name.raw()));
  }

  /// If a plugin wrote `value` and is not allowed to use `name`, reports an error and returns
  /// false. See `kh_plugins.permit`.
  bool permit(const Value& value, kh_kind kind, Text name) const {
    return api_.check(api_.plugins->permit(api_.context, value.raw().node, kind, name.raw()));
  }

  /// Declares a user setting. `schema` is a JSON Schema with a `default`. The host reports an
  /// invalid declaration.
  void declare_setting(const Value& name, const Value& schema) const {
    api_.check(api_.settings->declare(api_.context, &name.raw(), &schema.raw()));
  }

  /// Sets the game's tick rate, and the most ticks that one frame may run to catch up.
  void configure_tick(std::int64_t hz, std::int64_t max_catch_up) const {
    api_.check(api_.loop->configure(api_.context, static_cast<std::uint32_t>(hz),
                                    static_cast<std::uint32_t>(max_catch_up)));
  }

  /// Sets how often a system runs. `system` is a text that names one system, or a kit for all of
  /// that kit's systems.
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
