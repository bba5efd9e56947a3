// The functions of embed.h that call verbs and read a world.

#include <fmt/core.h>

#include "documents/accents.hpp"
#include "embed/handles.hpp"
#include "project/targets.hpp"
#include "runtime/world.hpp"

using namespace kithost;
using namespace kithost::embed;

namespace {

/// An Error that leaves the world as it was came of what the caller asked.
template <class Work>
auto blame_caller(const Session& session, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (session.is_stopped() && error.diagnostics().all().front().code != "bad-path") throw;
    throw BadArgument(error.diagnostics());
  }
}

kh_status run_verb(kithost_world& world, Command command, kithost_result* result) {
  if (result != nullptr) check_size(result->size, "result");
  Session& session = *world.session;
  const CommandResult& outcome = world.lent_result =
      blame_caller(session, [&] { return session.call(std::move(command)); });
  if (result != nullptr) {
    struct_out(*result, {0, world.lend(to_json(outcome.value)), to_str(outcome.refusal),
                         to_str(outcome.message)});
  }
  return outcome.refused() ? KH_REFUSED : KH_OK;
}

std::optional<Value> find_path(Session& session, kh_str path) {
  return blame_caller(session, [&] { return session.find(text_in(path, "path")); });
}

struct FieldPlace {
  const Declaration* component;
  std::size_t index;
};

FieldPlace find_field(const Catalog& catalog, const kithost_field& wanted) {
  const std::string_view name = text_in(wanted.name, "a field's name");
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) reject(quoted(name) + " is not COMPONENT.FIELD");
  const Lookup component = catalog.resolve(KH_KIND_COMPONENT, name.substr(0, dot));
  if (component.found == nullptr)
    throw BadArgument(component.code, {}, component.message, component.hint);
  const RecordType& record = *component.found->record;
  const Field* field = record.find(name.substr(dot + 1));
  if (field == nullptr) {
    reject(fmt::format("{} has no field {}", component.found->name, quoted(name.substr(dot + 1))),
           suggest(name.substr(dot + 1), record.field_names()));
  }
  if (owns_memory(field->type))
    reject(fmt::format("{} is a {}, which cannot be lent", name, type_name(field->type)),
           "use kithost_get");
  if (field->type != wanted.type)
    reject(
        fmt::format("{} has the type {}, and you asked for another", name, type_name(field->type)));
  return {component.found, static_cast<std::size_t>(field - record.fields().data())};
}

}  // namespace

kh_status kithost_call(kithost_world* world, const kithost_command* command,
                       kithost_result* result) {
  return change_world(world, [&](Session& /*session*/) {
    const kithost_command given = struct_in(&require(command, "command"), "command");
    return run_verb(*world,
                    {.verb = std::string(text_in(given.verb, "verb")),
                     .args = json_in(given.args, "args"),
                     .from_player = given.sender.size != 0,
                     .sender = std::string(text_in(given.sender, "sender"))},
                    result);
  });
}

kh_status kithost_get(kithost_world* world, kh_str path, kh_str* json) {
  return with_world(world, [&](Session& session) {
    require(json, "json");
    const std::optional<Value> value = find_path(session, path);
    *json = world->lend(
        value ? to_json(*value)
              : one_line(explain_absence(session.stepper().world(), view(path)).diagnostics()));
    return value ? KH_OK : KH_ABSENT;
  });
}

kh_status kithost_get_number(kithost_world* world, kh_str path, double* number) {
  return with_world(world, [&](Session& session) {
    require(number, "number");
    const std::optional<Value> value = find_path(session, path);
    if (!value) return KH_ABSENT;
    if (!value->is_number() && !value->is_bool())
      reject(fmt::format("{} is {}, and not a number", view(path), describe(*value)));
    *number = value->as_bool() ? 1 : value->as_real();
    return KH_OK;
  });
}

kh_status kithost_set(kithost_world* world, kh_str path, kh_str json, kithost_result* result) {
  return change_world(world, [&](Session& /*session*/) {
    if (json.size == 0) reject("json is empty", "for no value, write null");
    const Value args =
        Value::map({{"path", text_in(path, "path")}, {"value", json_in(json, "json")}});
    return run_verb(*world, {.verb = "host.set_path", .args = args}, result);
  });
}

kh_status kithost_get_document(kithost_world* world, kh_str target, kh_str* json) {
  return with_world(world, [&](Session& session) {
    require(json, "json");
    Diagnostics faults;
    const auto parsed = parse_target(session.project().catalog, text_in(target, "target"), faults);
    if (!parsed) throw BadArgument(faults);
    const Value* document = parsed->find(session.project());
    if (document != nullptr) *json = world->lend(to_json(*document));
    return document != nullptr ? KH_OK : KH_ABSENT;
  });
}

kh_status kithost_read_asset(kithost_world* world, kh_str id, const void** bytes, uint64_t* size) {
  return with_world(world, [&](Session& session) {
    require(bytes, "bytes");
    require(size, "size");
    const Project& project = session.project();
    const std::string name = compose_accents(path_in(id, "id"));
    const auto files = project.assets.find(name);
    const auto source = project.plugins->asset_sources.find(name);
    const bool is_asset = files != project.assets.end();
    if (!is_asset && source == project.plugins->asset_sources.end()) return KH_ABSENT;
    const std::filesystem::path file =
        is_asset ? project.asset_path(files->second.front()) : source->second;
    try {
      const kh_str asset = world->lend(project.file_system->read_all(file));
      *bytes = asset.data;
      *size = asset.size;
    } catch (const ReadFailure& failure) {
      throw Error("asset-failed", Location::of_path(file.string()),
                  fmt::format("cannot read this asset: {}", failure.what()));
    }
    return KH_OK;
  });
}

kh_status kithost_borrow_columns(kithost_world* world, const kithost_field* fields, uint64_t count,
                                 kh_list* chunks) {
  return with_world(world, [&](Session& session) {
    require(chunks, "chunks");
    const Catalog& catalog = session.project().catalog;
    std::vector<FieldPlace> places;
    EntityFilter filter;
    for (std::uint64_t index = 0; index < count; ++index) {
      places.push_back(find_field(catalog, (&require(fields, "fields"))[index]));
      filter.components.push_back(places.back().component->qualified_name());
    }
    const std::vector<const Table*> tables = select_tables(session.world(), filter);
    world->lent_chunks.clear();
    world->lent_columns.clear();
    world->lent_columns.reserve(
        to_size(tables.size() * count));  // So that the chunks' pointers hold.
    for (const Table* table : tables) {
      const Scene& scene = session.world().state.store.scenes()[table->key().scene];
      const bool is_the_world = table->key().scene == 0;
      world->lent_chunks.push_back({table->size(), table->entities(),
                                    world->lent_columns.data() + world->lent_columns.size(),
                                    to_str(is_the_world ? "" : scene.id.c_str()),
                                    is_the_world || scene.visible ? 1U : 0U});
      for (const FieldPlace& place : places) {
        world->lent_columns.push_back(
            table->columns_of(catalog.index_of(*place.component))[place.index]);
      }
    }
    *chunks = {world->lent_chunks.data(), world->lent_chunks.size(), sizeof(kithost_chunk)};
    return KH_OK;
  });
}

kh_status kithost_name_text(kithost_world* world, kh_name name, kh_str* text) {
  return with_world(world, [&](Session& session) {
    require(text, "text");
    *text = world->lend(session.world().names.text(name));
    return KH_OK;
  });
}
