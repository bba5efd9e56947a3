// Content, the files that it names, and settings.

#include "documents/documents.hpp"
#include "manifest/strings.hpp"
#include "project/excerpts.hpp"
#include "project/named_files.hpp"
#include "runtime/bus/calls.hpp"
#include "runtime/inspection.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/interfaces/import_interface.hpp"
#include "runtime/interfaces/interfaces.hpp"
#include "runtime/kit_build.hpp"
#include "runtime/plugin_warnings.hpp"
#include "runtime/settings.hpp"
#include "runtime/variants.hpp"
#include "runtime/world.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

kh_status config(kh_context* raw, kh_str kit, kh_value* value) noexcept {
  return guarded(raw, permit::any, "config", [&](Context& context) {
    const std::string_view id = kit.size == 0 ? context.kit->id() : checked_text(kit);
    if (KitBuild* build = build_of(context)) build->configs.emplace(id);
    const auto& configs = context.runtime->game.project.configs;
    const auto found = configs.find(id);
    if (found != configs.end()) need(value) = lend(found->second);
    return found_if(found != configs.end());
  });
}

kh_status all_documents(kh_context* raw, kh_id id, kh_value* value) noexcept {
  return guarded(raw, permit::any, "documents", [&](Context& context) -> kh_status {
    const Binding* kind = bound(context, id, KH_KIND_CONTENT);
    if (kind == nullptr) return KH_ABSENT;
    need(value) = lend(context.runtime->game.project.documents[kind->index]);
    if (KitBuild* build = build_of(context)) build->kinds.insert(kind->index);
    return KH_OK;
  });
}

kh_status excerpts(kh_context* raw, kh_id kind_id, kh_str id, kh_str key,
                   kh_value* value) noexcept {
  return guarded(raw, permit::compile, "excerpts", [&](Context& context) -> kh_status {
    const Binding* kind = bound(context, kind_id, KH_KIND_CONTENT);
    KitBuild* build = build_of(context);
    if (kind == nullptr || build == nullptr) return KH_ABSENT;
    const auto [entry, is_new] = build->excerpts.try_emplace(
        {kind->index, std::string(checked_text(id)), std::string(checked_text(key))});
    const Value& documents = context.runtime->game.project.documents[kind->index];
    if (is_new) entry->second = excerpts_of(documents, view(id), view(key));
    need(value) = lend(entry->second);
    return KH_OK;
  });
}

kh_status report(kh_context* raw, const kh_diagnostic* given) noexcept {
  return guarded(raw, permit::any, "report", [&](Context& context) {
    const kh_diagnostic fault = read_sized(given);
    if (fault.severity > KH_SEVERITY_WARNING) misuse("{} is not a severity", fault.severity);
    const bool is_warning = fault.severity == KH_SEVERITY_WARNING;
    if (!is_warning && (context.permits & permit::compile) == 0) deny(context, permit::compile);
    if (fault.code.size == 0) misuse("a diagnostic needs a code");
    Diagnostic diagnostic{is_warning ? Severity::warning : Severity::error,
                          std::string(checked_text(fault.code)),
                          std::string(checked_text(fault.message)), location_of(fault.where),
                          std::string(checked_text(fault.hint))};
    // A default was written in the manifest, but is mended in the game.
    const Location& manifest = context.kit->manifest->source.location;
    if (!diagnostic.location.file || diagnostic.location.file == manifest.file) {
      diagnostic.location = context.runtime->game.project.configs.at(context.kit->id()).location;
    }
    if (context.runtime->reports != nullptr) return context.runtime->reports->add(diagnostic);
    if (context.world != nullptr &&
        keep_plugin_warning(*context.runtime->game.project.plugins, fault.where, diagnostic,
                            context.world->user)) {
      return;
    }
    const std::string place = fault.where != nullptr ? diagnostic.location.to_string() + ": " : "";
    const std::string line = place + with_hint(diagnostic.message, diagnostic.hint);
    errors_table.log(raw, KH_LOG_WARNING, to_str(line));
  });
}

kh_status edit(kh_context* raw, const kh_edit* given) noexcept {
  return guarded(raw, permit::write, "edit", [&](Context& context) -> kh_status {
    const kh_edit request = read_sized(given);
    if (request.how > KH_EDIT_REMOVE) misuse("{} is not a kind of edit", request.how);
    if (!is_utf8(checked_text(request.target))) misuse("the target must be UTF-8");
    check_value(request.value);
    World& world = *context.world;
    const CallFrame* asked = world.runtime.call;
    const bool is_a_plugins = asked != nullptr && asked->call.origin == KH_ORIGIN_PLUGIN;
    Diagnostics faults;
    EditedGame edited = edit_game(world.latest_game(), request.how, view(request.target),
                                  canonical(request.value, world.names),
                                  is_a_plugins ? world.names.text(asked->call.sender) : "", faults);
    if (!edited.game) {
      return because(context, edited.target.empty() ? KH_ABSENT : KH_REFUSED, one_line(faults));
    }
    world.state.edits.erase(edited.target);
    if (!edited.entry.is_null()) world.state.edits.set(edited.target, std::move(edited.entry));
    world.state.edits = canonical(world.state.edits);
    world.change_game(std::move(edited.game));
    return KH_OK;
  });
}

/// Content that asks for a document's removal must still compile when that has gone.
bool has_or_had(const Game& game, std::string_view target) {
  return has_target(game.project, target) || has_target(game.as_authored().project, target);
}

kh_status has(kh_context* raw, kh_str given) noexcept {
  return guarded(raw, permit::any, "has", [&](Context& context) -> kh_status {
    const std::string_view target = checked_text(given);
    if (!is_utf8(target)) misuse("the target must be UTF-8");
    const bool is_there = has_or_had(context.runtime->game, target);
    if (build_of(context) != nullptr) {
      note_step(context,
                [text = std::string(target), is_there](Game& game, const Rebuild& rebuild) {
                  return rebuild.keeps_references || has_or_had(game, text) == is_there;
                });
    }
    if (is_there) return KH_OK;
    Diagnostics faults;
    has_target(context.runtime->game.project, target, &faults);
    return because(context, KH_ABSENT, one_line(faults));
  });
}

kh_status note_name(kh_context* raw, kh_str set, const kh_value* given, Reference::Role role) {
  return guarded(raw, permit::compile, "define_name or mention_name", [&](Context& context) {
    Runtime& runtime = *context.runtime;
    const Value name = located_copy(need(given), runtime.names);
    if (runtime.compiling->authored) return;  // A variant has the names of its game.
    runtime.compiling->project.name_uses.push_back(
        {std::string(checked_text(set)), std::string(name.as_text()), name.location, role});
  });
}

kh_status define_name(kh_context* raw, kh_str set, const kh_value* name) noexcept {
  return note_name(raw, set, name, Reference::Role::defines);
}

kh_status mention_name(kh_context* raw, kh_str set, const kh_value* name) noexcept {
  return note_name(raw, set, name, Reference::Role::mentions);
}

const kh_node* node_at(Runtime& runtime, Location location) {
  Value place;
  place.location = std::move(location);
  return lend(runtime.arena.keep(std::move(place))).node;
}

kh_status open_file(kh_context* raw, const kh_value* given, kh_file* file) noexcept {
  return guarded(raw, permit::compile, "open", [&](Context& context) -> kh_status {
    Runtime& runtime = *context.runtime;
    Project& project = runtime.compiling->project;
    const Value path = located_copy(need(given), runtime.names);
    const std::optional<NamedFile> found = FileFinder(project).find(path, *runtime.reports);
    if (!found) return KH_ABSENT;
    auto known = project.files.find(found->key());
    if (known == project.files.end()) {
      Diagnostics faults;
      auto source = project.file_system->read_text(found->path, faults);
      for (Diagnostic fault : faults.all()) {
        if (fault.location.line == 0 && path.location.line != 0) {
          fault.message = fmt::format("{}: {}", quoted(path.as_text()), fault.message);
          fault.location = path.location;
        }
        runtime.reports->add(std::move(fault));
      }
      if (!source) return KH_ABSENT;
      known = project.files.emplace(found->key(), std::move(source)).first;
    }
    const std::string_view key = known->first;
    write_sized(file, {0, to_str(key.substr(key.size() - found->place.size())),
                       to_str(known->second->text), node_at(runtime, {known->second, 0, 0})});
    return KH_OK;
  });
}

std::shared_ptr<const SourceFile> source_of(const kh_node* file) {
  std::shared_ptr<const SourceFile> source = location_of(file).file;
  if (!source) misuse("this node stands for no file");
  return source;
}

kh_status parse_file(kh_context* raw, const kh_node* file, kh_value* value) noexcept {
  return guarded(raw, permit::compile, "parse", [&](Context& context) {
    Runtime& runtime = *context.runtime;
    const auto source = source_of(file);
    auto document = parse_json(source->text, source->path, *runtime.reports);
    if (document) need(value) = lend(runtime.arena.keep(std::move(*document)));
    return found_if(document.has_value());
  });
}

/// Where a byte of a text is written. Only in a `|` block do the lines stand in the file as they
/// are in the text, so any other text gives the place where it begins.
Location locate_in_text(const Value& value, std::size_t offset, const documents::TextIndex& index) {
  const std::string_view text = value.as_text();
  const std::string_view before = text.substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;
  const std::string_view line = text.substr(start, text.find('\n', start) - start);
  const auto lines_before = static_cast<std::uint32_t>(std::ranges::count(before, '\n'));
  const auto first = index.offset_of(value.location.line + 1 + lines_before, 1);
  if (!first || value.location.line == 0 || text.find('\n') == std::string_view::npos)
    return value.location;
  const std::string_view rest = index.text().substr(*first);
  const std::string_view written = rest.substr(0, rest.find('\n'));
  if (!written.ends_with(line)) return value.location;
  const std::size_t indent = written.size() - line.size();
  if (written.find_first_not_of(' ') < indent) return value.location;
  return index.locate(*first + indent + before.size() - start);
}

kh_status locate(kh_context* raw, const kh_node* file, std::uint64_t offset,
                 const kh_node** where) noexcept {
  return guarded(raw, permit::compile, "locate", [&](Context& context) {
    Runtime& runtime = *context.runtime;
    const Value* value = value_of(file);
    const bool is_text = value != nullptr && value->is_text();
    if (is_text && !value->location.file) {  // It was made in play, or given as a patch.
      need(where) = file;
      return;
    }
    const auto source = source_of(file);
    const auto index = runtime.text_indexes.try_emplace(source.get(), source, source->text).first;
    if (is_text) {
      const auto byte = to_size(std::min<std::uint64_t>(offset, value->as_text().size()));
      need(where) = node_at(runtime, locate_in_text(*value, byte, index->second));
      return;
    }
    need(where) = node_at(
        runtime,
        index->second.locate(to_size(std::min<std::uint64_t>(offset, source->text.size()))));
  });
}

kh_status declare_setting(kh_context* raw, const kh_value* name, const kh_value* given) noexcept {
  return guarded(raw, permit::compile, "declare", [&](Context& context) -> kh_status {
    Runtime& runtime = *context.runtime;
    const Value key = located_copy(need(name), runtime.names);
    const Value source = located_copy(need(given), runtime.names);
    const std::optional<Schema> schema = Schema::compile(source, *runtime.reports);
    if (!schema) return KH_REFUSED;
    if (source.find("default") == nullptr || key.as_text().empty()) {
      runtime.reports->error("missing-key", key.location, "a setting needs a name and a default",
                             "write it as `NAME: {type: number, default: 1}`");
      return KH_REFUSED;
    }
    if (!schema->validate(source["default"], "the default", *runtime.reports)) return KH_REFUSED;
    apply_step(context, [id = std::string(key.as_text()), setting = Setting{*schema, source}](
                            Game& game) { game.settings.try_emplace(id, setting); });
    return KH_OK;
  });
}

const Setting* setting_named(Context& context, std::string_view name) {
  const auto& settings = context.runtime->game.settings;
  if (const auto found = settings.find(name); found != settings.end()) return &found->second;
  std::vector<std::string> names;
  names.reserve(settings.size());
  for (const auto& [each, setting] : settings) names.push_back(each);
  context.last_error = with_hint("there is no setting " + quoted(name), suggest(name, names));
  return nullptr;
}

kh_status get_setting(kh_context* raw, kh_str name, kh_value* value) noexcept {
  return guarded(raw, permit::read, "get", [&](Context& context) -> kh_status {
    World& world = *context.world;
    if (name.size == 0) {
      need(value) = lend(world.runtime.arena.keep(describe_settings(world)));
      return KH_OK;
    }
    const Setting* setting = setting_named(context, checked_text(name));
    if (setting == nullptr) return KH_ABSENT;
    need(value) = lend(chosen_value(*setting, world.user.settings.find(view(name))));
    return KH_OK;
  });
}

kh_status set_settings(kh_context* raw, const kh_value* given) noexcept {
  return guarded(raw, permit::compile | permit::write, "set", [&](Context& context) -> kh_status {
    const Value choices = canonical(located_copy(need(given), context.runtime->names));
    if (!choices.is_map()) misuse("settings are given as a map");
    for (const Member& choice : choices.members()) {
      const Setting* setting = setting_named(context, choice.key);
      if (build_of(context) != nullptr) {
        note_step(
            context, [id = choice.key, source = setting != nullptr ? setting->source : Value()](
                         Game& game, const Rebuild& /*rebuild*/) {
              const auto now = game.settings.find(id);
              return now != game.settings.end() ? now->second.source == source : source.is_null();
            });
      }
      if (setting == nullptr) return KH_ABSENT;
      Diagnostics faults;
      if (!choice.value.is_null() &&
          !setting->schema.validate(choice.value, quoted(choice.key), faults)) {
        return because(context, KH_REFUSED, one_line(faults));
      }
    }
    if (context.world == nullptr) return KH_OK;
    UserContext& user = context.world->user;
    for (const Member& choice : choices.members()) {
      user.settings.erase(choice.key);
      if (!choice.value.is_null()) user.settings.set(choice.key, choice.value);
    }
    context.world->request({.kind = Effect::Kind::write_settings, .settings = choices});
    return KH_OK;
  });
}

}  // namespace

const kh_content content_table = {
    sizeof(kh_content), config,       all_documents, report, edit, has,
    define_name,        mention_name, excerpts};
const kh_files files_table = {sizeof(kh_files), open_file,   parse_file,
                              locate,           next_import, finish_import};
const kh_settings settings_table = {sizeof(kh_settings), declare_setting, get_setting,
                                    set_settings};

}  // namespace kithost
