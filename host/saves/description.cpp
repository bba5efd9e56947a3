// A save as values: for `save show`, for diffs, and for a kit's `migrate`.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "saves/base64.hpp"
#include "saves/envelope.hpp"
#include "saves/saved.hpp"

namespace kithost {
namespace {

Value number(std::uint64_t value) { return static_cast<std::int64_t>(value); }
Value handle(kh_entity entity) { return entity == 0 ? Value() : number(entity); }

Value handles(const Handles& entities) {
  Value list = Value::list();
  for (std::size_t i = 0; i < entities.size(); ++i) list.push_back(handle(entities[i]));
  return list;
}

Value describe_components(const SavedKit& kit, const std::function<bool(kh_entity)>& wants) {
  std::map<std::string_view, std::map<kh_entity, Value>> rows;
  for (const SavedKit::Group& group : kit.groups) {
    for (const SavedKit::Component& component : group.components) {
      for (std::size_t row = 0; row < group.entities.size(); ++row) {
        if (wants && !wants(group.entities[row])) continue;
        rows[component.name][group.entities[row]] = describe_row(component.columns, row, kit.names);
      }
    }
  }
  Value components = Value::map();
  for (auto& [name, by_entity] : rows) {
    Value& list = components.set(name, Value::list());
    for (auto& [entity, fields] : by_entity) {
      list.push_back(Value::map({{"entity", handle(entity)}})).set("fields", std::move(fields));
    }
  }
  return components;
}

Value describe_parked(const Saved& saved) {
  Value entities = Value::list();
  for (const kh_entity entity : saved.parked_entities) entities.push_back(handle(entity));
  Value sections = Value::list();
  for (const Saved::Parked& each : saved.parked_sections) {
    sections.push_back(
        Value::map({{"kit", each.kit}, {"data", describe_kit(SavedKit::parse(each.section))}}));
  }
  return Value::map({{"entities", entities}, {"sections", sections}});
}

}  // namespace

Value describe_kit(const SavedKit& kit, const std::function<bool(kh_entity)>& wants) {
  Value data = Value::map();
  if (!kit.state.empty()) data.set("state", describe_row(kit.state, 0, kit.names));
  if (!kit.groups.empty()) data.set("components", describe_components(kit, wants));
  Value streams = Value::map();
  for (const Stream& stream : kit.streams) {
    streams.set(stream.name == 0 ? "(unnamed)" : kit.names.text(stream.name),
                fmt::format("{:016x}", fmt::join(stream.words, "")));
  }
  if (!kit.streams.empty()) data.set("streams", std::move(streams));
  Value timers = Value::list();
  for (const SavedKit::Timer& timer : kit.timers) {
    if (wants && timer.owner != 0 && !wants(timer.owner)) continue;
    timers.push_back(Value::map({{"handle", timer.handle},
                                 {"event", fmt::format("{}.{}", timer.event_kit, timer.event)},
                                 {"remaining", number(timer.remaining)},
                                 {"period", number(timer.period)},
                                 {"owner", handle(timer.owner)},
                                 {"fields", describe_row(timer.payload, 0, kit.names)}}));
  }
  if (kit.timers_issued != 0) {
    data.set("timers", std::move(timers));
    data.set("timersIssued", kit.timers_issued);
  }
  if (!kit.payload.empty()) data.set("payload", to_base64(kit.payload));
  return data;
}

Value describe_host(const SavedHost& host) {
  constexpr std::array<const char*, 3> states = {"running", "paused", "dormant"};
  std::map<kh_entity, Value> scene_ids;
  Value scenes = Value::map();
  for (const SavedHost::Scene& scene : host.scenes) {
    scene_ids[scene.entity] = scene.id;
    scenes.set(scene.id, Value::map({{"entity", handle(scene.entity)},
                                     {"state", states.at(scene.state)},
                                     {"visible", scene.visible}}));
  }
  Value stack = Value::list();
  for (std::size_t i = 0; i < host.stack.size(); ++i) stack.push_back(scene_ids[host.stack[i]]);

  std::map<kh_entity, const SavedHost::Detail*> details;
  for (const SavedHost::Detail& detail : host.details) details[detail.entity] = &detail;
  Value entities = Value::list();
  for (const SavedHost::Group& group : host.groups) {
    for (std::size_t row = 0; row < group.entities.size(); ++row) {
      Value& entity = entities.push_back(Value::map({{"entity", handle(group.entities[row])}}));
      if (group.scene != 0) entity.set("scene", scene_ids[group.scene]);
      const auto found = details.find(group.entities[row]);
      if (found == details.end()) continue;
      const SavedHost::Detail& detail = *found->second;
      if (!detail.name.empty()) entity.set("name", detail.name);
      if (!detail.fields.members().empty()) entity.set("fields", detail.fields);
      if (detail.children.size() != 0) entity.set("children", handles(detail.children));
    }
  }
  // The seed is text, since it may not fit the integers of whatever reads this.
  Value described = Value::map({{"tick", number(host.tick)},
                                {"seed", std::to_string(host.seed)},
                                {"rate", host.rate != 0 ? number(host.rate) : Value()},
                                {"scenes", scenes},
                                {"stack", stack},
                                {"variables", host.variables}});
  if (!host.edits.members().empty()) described.set("edits", host.edits);
  if (!host.loading.empty()) {
    described.set("loading",
                  Value::map({{"scene", host.loading}, {"due", number(host.loading_due)}}));
  }
  described.set("entities", std::move(entities));
  described.set("freeHandles", handles(host.free));
  return described;
}

Value describe_save(const SaveData& save) {
  try {
    const Saved saved = Saved::parse(save);
    const SavedHost host = SavedHost::parse(saved.host);
    Value kits = Value::map();
    for (const auto& [id, kit] : saved.kits) {
      if (kit.section.empty()) continue;
      kits.set(id, Value::map({{"version", kit.version.to_string()}}))
          .set("data", describe_kit(SavedKit::parse(kit.section)));
    }
    Value described =
        Value::map({{"format", number(saved.parked_sections.empty() ? 1 : save_format)},
                    {"game", saved.game},
                    {"tick", number(host.tick)}});
    described.set("host", describe_host(host));
    described.set("kits", std::move(kits));
    if (!saved.parked_entities.empty() || !saved.parked_sections.empty())
      described.set("parked", describe_parked(saved));
    return described;
  } catch (const Damaged& damage) {
    report_damage(save, damage.what());
  } catch (const std::bad_alloc&) {
    report_no_memory(save.name);
  }
}

}  // namespace kithost
