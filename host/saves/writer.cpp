#include "saves/writer.hpp"

#include <algorithm>

#include "platform/atomic_file.hpp"
#include "runtime/game.hpp"
#include "runtime/state_hash.hpp"
#include "saves/columns.hpp"
#include "saves/envelope.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

void put_handles(ByteWriter& out, const std::vector<kh_entity>& handles) {
  out.put_count(handles.size());
  out.put_copy(handles.data(), handles.size() * sizeof(kh_entity));
}

void put_entities(ByteWriter& out, const Table& table) {
  out.put_count(table.size());
  out.put_borrowed(table.entities(), table.size() * sizeof(kh_entity));
}

bool has_renames(const RecordType& record) {
  return std::ranges::any_of(record.fields(), [](const Field& field) {
    return !field.renamed_from.empty() || (field.item && has_renames(*field.item));
  });
}

/// Whether an older version of the kit might misread what this one saves.
bool is_one_way(const LoadedKit& kit) {
  return kit.code.migrate != nullptr || kit.code.save != nullptr ||
         std::ranges::any_of(kit.manifest->declarations, [](const Declaration& each) {
           return !each.renamed_from.empty() || has_renames(*each.record);
         });
}

class SaveWriter {
 public:
  SaveWriter(const Game& game, const State& state, const Names& names, std::string_view label = {})
      : game_(game),
        state_(state.parking.empty() ? state : unparked_.emplace(state)),
        store_(state_.store),
        names_(names) {
    // Parked entities are written as any others, so that renames and migrations reach them too.
    if (unparked_) parked_ = unparked_->parking.unpark_all(*unparked_, names);
    for (const std::uint32_t index : store_.ordered()) {
      if (store_.table(index).size() != 0) tables_.push_back(&store_.table(index));
    }
    write_blocks(label);
  }

  /// They borrow from this writer and from the state.
  std::vector<std::string_view> pieces() {
    // Format 2 adds only parked sections. Without any, the save can say that it is of format 1.
    return seal(state_.parked_sections.empty() ? 1 : save_format, blocks_, framing_);
  }

 private:
  void write_blocks(std::string_view label) {
    Value versions = Value::map();
    std::map<std::string_view, ByteWriter> sections;
    for (std::uint32_t kit = 1; kit < game_.kits.size(); ++kit) {
      const Manifest& manifest = *game_.kits[kit].manifest;
      versions.set(manifest.id, manifest.version.to_string());
      if (holds_state(game_, state_, kit)) write_kit(kit, sections[manifest.id]);
    }
    for (const auto& kit : state_.carried) {
      versions.set(kit->id, kit->version);
      if (!kit->section.empty())
        sections[kit->id].put_borrowed(kit->section.data(), kit->section.size());
    }

    blocks_.resize(2);
    write_host(blocks_[1]);
    Value ids = Value::list();
    for (auto& [id, section] : sections) {
      ids.push_back(id);
      blocks_.push_back(std::move(section));
    }
    const Project& project = game_.project;
    Value header = Value::map(
        {{"game", Value::map({{"id", project.id}, {"version", project.version.to_string()}})},
         {"kits", canonical(versions)},
         {"sections", ids}});
    if (!label.empty()) header.set("label", label);
    write_update_notes(header);
    const std::string text = to_json(header);
    blocks_[0].put_copy(text.data(), text.size());
  }

  void write_update_notes(Value& header) {
    const auto add = [&](std::string_view key, const Value& value) {
      if (!value.items().empty() || !value.members().empty()) header.set(key, canonical(value));
    };
    std::set<std::string_view> one_way;
    for (const LoadedKit& kit : game_.kits) {
      if (is_one_way(kit)) one_way.insert(kit.id());
    }
    Value absent = Value::map();
    for (const auto& kit : state_.carried) {
      absent.set(kit->id, static_cast<std::int64_t>(kit->renames_seen));
      if (kit->is_one_way) one_way.insert(kit->id);
    }
    header.set("oneWay", Value::list({one_way.begin(), one_way.end()}));
    add("absent", absent);
    add("newest", state_.migrations.newest);
    add("renames", state_.migrations.renames);
    Value entities = Value::list();
    for (const kh_entity entity : parked_) entities.push_back(static_cast<std::int64_t>(entity));
    add("parked", entities);
    Value sections = Value::list();
    for (const auto& parked : state_.parked_sections) {
      sections.push_back(Value::map({{"kit", parked->kit}, {"whole", parked->is_whole}}));
      blocks_.emplace_back().put_borrowed(parked->section.data(), parked->section.size());
    }
    add("parkedSections", sections);
  }

  void write_host(ByteWriter& out) const {
    out.put(state_.tick);
    out.put(state_.seed);
    out.put(state_.rate);
    write_unused_slots(out);
    write_scenes(out);
    out.put_count(tables_.size());
    for (const Table* table : tables_) {
      out.put(store_.scenes()[table->key().scene].entity);
      put_entities(out, *table);
    }
    write_details(out);
    out.put_value(state_.variables);
    out.put_value(state_.edits);
    out.put_text(state_.loading.scene);
    out.put(state_.loading.due);
  }

  void write_unused_slots(ByteWriter& out) const {
    const std::span<const Slot> slots = store_.slots();
    std::vector<kh_entity> handles;
    for (const std::uint32_t index : store_.free_slots())
      handles.push_back(handle_of(index, slots[index].generation));
    put_handles(out, handles);
    handles.clear();
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
      if (slots[index].generation > last_generation)
        handles.push_back(handle_of(index, last_generation));
    }
    put_handles(out, handles);
  }

  void write_scenes(ByteWriter& out) const {
    std::map<kh_entity, const Scene*> scenes;
    for (const Scene& scene : store_.scenes()) {
      if (scene.entity != 0) scenes.emplace(scene.entity, &scene);
    }
    out.put_count(scenes.size());
    for (const auto& [entity, scene] : scenes) {
      out.put(entity);
      out.put_text(scene->id);
      out.put(static_cast<std::uint8_t>(scene->state));
      out.put(static_cast<std::uint8_t>(scene->visible));
    }
    put_handles(out, state_.scene_stack);
  }

  void write_details(ByteWriter& out) const {
    std::size_t count = 0;
    state_.details.each([&](const Detail& /*detail*/) { ++count; });
    out.put_count(count);
    std::vector<kh_entity> children;
    state_.details.each([&](const Detail& detail) {
      out.put(detail.entity);
      out.put_text(names_.text(detail.name));
      out.put_value(detail.fields);
      children.clear();
      for (kh_entity child = detail.first_child; child != 0;
           child = state_.details.find(child)->next_sibling) {
        children.push_back(child);
      }
      put_handles(out, children);
    });
  }

  void write_kit(std::uint32_t kit, ByteWriter& out) const {
    const KitState& own = state_.kits[kit];
    ColumnWriter columns(out);
    if (own.record.type() != nullptr) {
      columns.put_records(*own.record.type(), own.record.data(), 1);
    } else {
      out.put_count(0);
    }
    write_components(kit, out, columns);
    out.put_count(own.streams.size());
    for (const Stream& stream : own.streams) {
      columns.use_name(stream.name);
      out.put(stream.name);
      for (const std::uint64_t word : stream.words) out.put(word);
    }
    write_timers(kit, out, columns);
    out.put(std::uint64_t{own.payload.size()});
    out.put_borrowed(own.payload.data(), own.payload.size());
    columns.put_names(names_);
  }

  void write_components(std::uint32_t kit, ByteWriter& out, ColumnWriter& columns) const {
    std::vector<std::pair<const Table*, std::vector<std::uint32_t>>> groups;
    for (const Table* table : tables_) {
      std::vector<std::uint32_t> own;
      std::ranges::set_intersection(table->key().components, game_.kits[kit].components,
                                    std::back_inserter(own));
      if (!own.empty()) groups.emplace_back(table, std::move(own));
    }
    out.put_count(groups.size());
    for (const auto& [table, components] : groups) {
      put_entities(out, *table);
      out.put_count(components.size());
      for (const std::uint32_t component : components) {
        const ComponentType& type = game_.components[component];
        out.put_text(type.declaration->name);
        columns.put_columns(*type.record, table->columns_of(component), table->size());
      }
    }
  }

  void write_timers(std::uint32_t kit, ByteWriter& out, ColumnWriter& columns) const {
    const Timers::OfKit& own = state_.timers.of(kit);
    const auto is_live = [&](const Timer& timer) { return timer.is_live(store_); };
    out.put(own.issued);
    out.put_count(static_cast<std::size_t>(std::ranges::count_if(own.timers, is_live)));
    for (const Timer& timer : own.timers) {
      if (!is_live(timer)) continue;
      const Declaration& event = *game_.catalog().all(KH_KIND_EVENT)[timer.event];
      out.put(timer.handle);
      out.put(timer.owner);
      out.put(timer.period);
      out.put(timer.remaining(state_.tick));
      out.put_text(event.kit);
      out.put_text(event.name);
      columns.put_records(*event.record, timer.payload.data(), 1);
    }
  }

  std::optional<State> unparked_;
  std::set<kh_entity> parked_;
  const Game& game_;
  const State& state_;
  const Store& store_;
  const Names& names_;
  std::vector<const Table*> tables_;  ///< Those with rows, in query order.
  std::vector<ByteWriter> blocks_;
  std::string framing_;
};

}  // namespace

SaveData write_save(const Game& game, const State& state, const Names& names,
                    std::string_view label) {
  SaveWriter writer(game, state, names, label);
  const std::vector<std::string_view> pieces = writer.pieces();
  std::size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  SaveData save;
  save.bytes.reserve(size);
  for (const std::string_view piece : pieces) save.bytes += piece;
  return save;
}

void write_save(const Game& game, const State& state, const Names& names,
                const std::filesystem::path& file) {
  write_atomically(file, SaveWriter(game, state, names).pieces());
}

}  // namespace kithost
