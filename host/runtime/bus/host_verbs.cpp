#include "runtime/bus/host_verbs.hpp"

#include <algorithm>

#include "manifest/strings.hpp"
#include "runtime/bus/calls.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "runtime/slot_names.hpp"
#include "runtime/world.hpp"
#include "store/cells.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

kh_status refuse(Context& context, std::string_view code, std::string_view message) {
  return frame_of(context).refuse(hash_name(code), message);
}

kh_status set_path_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  struct Args {
    kh_str path;
    kh_value value;
  };
  const auto& args = *static_cast<const Args*>(call->args);
  return guarded(raw, permit::write, "set_path", [&](Context& context) {
    World& world = *context.world;
    try {
      const BoundPath path = bind_path(world.game, view(args.path));
      if (set_path(world, path, call->self, args.value)) return kh_status{KH_OK};
      return refuse(context, "no-such-path",
                    with_hint("there is no " + quoted(path.text), suggest_path(world, path)));
    } catch (const Misuse& fault) {
      return refuse(context, "bad-value", fault.what());
    }
  });
}

// Every value is checked before the first is written, since a refusal changes nothing.
kh_status set_column(Context& context, const Declaration& component, const Field& field,
                     const kh_list& entities, std::span<const Value> values) {
  World& world = *context.world;
  const std::uint32_t index = world.game.catalog().index_of(component);
  const auto field_index = static_cast<std::uint32_t>(&field - component.record->fields().data());
  if (values.size() != entities.count)
    misuse("there are {} values for {} entities", values.size(), entities.count);

  std::vector<std::byte*> cells;
  std::byte* checked = world.runtime.arena.allocate(values.size() * field.size);
  for (const kh_entity entity :
       std::span(static_cast<const kh_entity*>(entities.data), to_size(entities.count))) {
    const std::size_t row = cells.size();
    cells.push_back(world.state.store.cell(entity, index, field_index));
    if (cells.back() == nullptr) {
      return refuse(context, "no-such-path",
                    fmt::format("entity {} has no {}", entity, component.name));
    }
    check_and_convert(world, component, field, values[row], field.name, checked + row * field.size);
  }
  for (std::size_t row = 0; row < cells.size(); ++row)
    assign_cell(field, cells[row], checked + row * field.size, world.names);
  return KH_OK;
}

kh_status set_column_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  struct Args {
    kh_str component;
    kh_str field;
    kh_list entities;
    kh_value values;
  };
  const auto& args = *static_cast<const Args*>(call->args);
  return guarded(raw, permit::write, "set_column", [&](Context& context) {
    const auto missing = [&](const std::string& message, const std::string& hint) {
      return refuse(context, "no-such-path", with_hint(message, hint));
    };
    const Lookup lookup =
        context.world->game.catalog().resolve(KH_KIND_COMPONENT, view(args.component));
    if (lookup.found == nullptr) return missing(lookup.message, lookup.hint);
    const RecordType& record = *lookup.found->record;
    const Field* field = record.find(view(args.field));
    if (field == nullptr) {
      return missing(
          fmt::format("{} has no field {}", lookup.found->name, quoted(view(args.field))),
          suggest(view(args.field), record.field_names()));
    }
    try {
      if (args.values.type != KH_VALUE_LIST) misuse("the values must be a list");
      return set_column(context, *lookup.found, *field, args.entities,
                        value_of(args.values.node)->items());
    } catch (const Misuse& fault) {
      return refuse(context, "bad-value", fault.what());
    }
  });
}

kh_status report_assets_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  struct Args {
    std::int64_t loaded;
    std::int64_t total;
    bool done;
    kh_str error;
  };
  struct Progress {
    kh_name scene;
    std::int64_t loaded;
    std::int64_t total;
  };
  struct Failure {
    kh_name scene;
    kh_str error;
  };
  const auto& args = *static_cast<const Args*>(call->args);
  return guarded(raw, permit::write, "report_assets", [&](Context& context) -> kh_status {
    World& world = *context.world;
    if (world.state.loading.scene.empty()) {
      return refuse(context, "not-loading", "no scene's assets are being loaded");
    }
    const kh_name scene = world.names.intern(world.state.loading.scene);
    if (args.error.size != 0) {
      world.bus.emit_for_host("assets-failed", Failure{scene, args.error});
    } else {
      world.bus.emit_for_host("assets-progress", Progress{scene, args.loaded, args.total});
      if (!args.done) return KH_OK;
      world.bus.emit_for_host("assets-ready", scene);
    }
    world.state.loading = {};
    world.note_scene_change();
    return KH_OK;
  });
}

template <bool IsJoining>
kh_status sender_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  return guarded(raw, permit::write, "sender", [&](Context& context) {
    context.world->bus.emit_for_host(IsJoining ? "sender-joined" : "sender-left",
                                     *static_cast<const kh_name*>(call->args));
  });
}

kh_status new_game_verb(void* /*self*/, kh_context* raw, const kh_call* /*call*/) {
  return guarded(raw, permit::write, "new_game",
                 [&](Context& context) { context.world->request({Effect::Kind::new_game}); });
}

template <bool IsSave>
kh_status slot_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  const auto* args = static_cast<const kh_str*>(call->args);
  const std::string_view slot = view(args[0]);
  const std::string_view label = IsSave ? view(args[1]) : "";
  return guarded(raw, permit::write, IsSave ? "save_game" : "load_game", [&](Context& context) {
    if (!(IsSave ? is_slot_name(slot) : is_save_name(slot))) {
      return refuse(
          context, "bad-slot",
          fmt::format("{} cannot name a slot; use letters, digits, _ and -", quoted(slot)));
    }
    context.world->request(
        {IsSave ? Effect::Kind::save : Effect::Kind::load, std::string(slot), std::string(label)});
    return kh_status{KH_OK};
  });
}

kh_status show_saves_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  return guarded(raw, permit::write, "show_saves", [&](Context& context) {
    context.world->bus.emit_for_host("saves-requested", call->actor);
  });
}

std::shared_ptr<const Value> list_saves(const Context& context) {
  const auto& list = context.world->user.list_saves;
  return list ? list() : std::make_shared<const Value>(Value::list());
}

void reply_with(Context& context, const Value& value) {
  CallFrame& frame = frame_of(context);
  const kh_value lent = lend(value);
  std::memcpy(frame.result.bytes, &lent, sizeof lent);
  keep_record(*frame.declaration.result, frame.result.bytes, context.runtime->arena);
}

kh_status get_saves_verb(void* /*self*/, kh_context* raw, const kh_call* /*call*/) {
  return guarded(raw, permit::read, "get_saves",
                 [&](Context& context) { reply_with(context, *list_saves(context)); });
}

kh_status get_save_verb(void* /*self*/, kh_context* raw, const kh_call* call) {
  const std::string_view slot = view(*static_cast<const kh_str*>(call->args));
  return guarded(raw, permit::read, "get_save", [&](Context& context) {
    const std::shared_ptr<const Value> saves = list_saves(context);
    for (const Value& save : saves->items()) {
      if (save["slot"].as_text() == slot) return reply_with(context, save);
    }
    reply_with(context,
               Value::map({{"slot", slot}, {"label", ""}, {"time", ""}, {"kind", "empty"}}));
  });
}

Handler verb(std::string_view name, kh_callee code) {
  const auto& declarations = host_manifest()->declarations;
  return {{&*std::ranges::find(declarations, name, &Declaration::name), 0},
          {0, nullptr, nullptr, code}};
}

}  // namespace

std::vector<Handler> host_verbs() {
  return {verb("set_path", set_path_verb),
          verb("set_column", set_column_verb),
          verb("report_assets", report_assets_verb),
          verb("connect_sender", sender_verb<true>),
          verb("disconnect_sender", sender_verb<false>),
          verb("new_game", new_game_verb),
          verb("save_game", slot_verb<true>),
          verb("load_game", slot_verb<false>),
          verb("show_saves", show_saves_verb),
          verb("get_saves", get_saves_verb),
          verb("get_save", get_save_verb)};
}

}  // namespace kithost
