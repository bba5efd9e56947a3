#include "saves/parked_data.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kithost {
namespace {

using Path = std::span<const std::string_view>;

/// Whether the field at `path` was read, in any item of the lists on the way.
bool was_read(const Value& value, Path path) {
  if (path.empty()) return value.trace.was_read();
  if (!value.is_list()) return was_read(value[path.front()], path.subspan(1));
  // An item of a list of scalars has one field, with no name, which is the item itself.
  const Path inner = path.front().empty() ? path.subspan(1) : path;
  return std::ranges::any_of(value.items(),
                             [&](const Value& item) { return was_read(item, inner); });
}

std::string owner_of(const ParkedData::Source& source) {
  if (source.component != nullptr) return std::string(source.component->name);
  return source.timer != nullptr ? std::string(source.timer->event) : "state";
}

std::string name_of(const ParkedData::Source& source, const LostField& field) {
  std::string name = owner_of(source);
  for (const std::string_view part : field.path)
    name = part.empty() ? fmt::format("an item of {}", name) : fmt::format("{}.{}", name, part);
  return name;
}

/// The rows that `migrate` was given of a source: each one's entity, and its fields.
std::vector<std::pair<kh_entity, const Value*>> rows_in(const Value& described,
                                                        const ParkedData::Source& source) {
  if (source.component == nullptr && source.timer == nullptr) return {{0, &described["state"]}};
  const bool is_timer = source.timer != nullptr;
  const auto all =
      (is_timer ? described["timers"] : described["components"][source.component->name]).items();
  const auto key_of = [&](const Value& row) {
    return static_cast<kh_entity>(row[is_timer ? "handle" : "entity"].as_integer());
  };
  std::vector<std::pair<kh_entity, const Value*>> rows;
  for (const kh_entity key :
       is_timer ? std::vector{static_cast<kh_entity>(source.timer->handle)} : source.entities) {
    const auto row = std::ranges::lower_bound(all, key, {}, key_of);
    if (row != all.end() && key_of(*row) == key)
      rows.emplace_back(is_timer ? 0 : key, &(*row)["fields"]);
  }
  return rows;
}

void put_columns(ByteWriter& out, const std::vector<ParkedData::Column>& columns) {
  out.put_count(columns.size());
  for (const ParkedData::Column& column : columns)
    out.put_copy(column.saved->whole.data(), column.saved->whole.size());
}

}  // namespace

void ParkedData::add(Source source, std::vector<Column> columns) {
  const bool has_rows =
      source.component == nullptr ||
      std::ranges::any_of(source.entities, [](kh_entity each) { return each != 0; });
  if (has_rows && (source.is_whole || !columns.empty()))
    pieces_.push_back({std::move(source), std::move(columns)});
}

void ParkedData::add_whole(Source source) {
  std::vector<Column> columns;
  for (const SavedColumn& column :
       source.timer != nullptr ? source.timer->payload : source.component->columns) {
    columns.push_back({&column, {{{column.name}, {}}}});
  }
  source.is_whole = true;
  add(std::move(source), std::move(columns));
}

// A field that `migrate` read for any entity is taken to be dealt with for all of them.
std::set<kh_entity> ParkedData::drop_what_was_read(const Value& described) {
  std::set<kh_entity> entities;
  std::set<std::string> read;
  for (const Piece& piece : pieces_) {
    for (const auto& [entity, fields] : rows_in(described, piece.source)) {
      for (const Column& column : piece.columns) {
        for (const LostField& field : column.lost) {
          if (!was_read(*fields, field.path)) continue;
          entities.insert(entity);
          read.insert(name_of(piece.source, field));
        }
      }
    }
  }
  std::erase_if(pieces_, [&](Piece& piece) {
    if (piece.columns.empty()) {  // It has no fields, so looking for it is all that one can do.
      return (piece.source.timer != nullptr ? described["timers"]
                                            : described["components"][piece.source.component->name])
          .trace.was_read();
    }
    std::erase_if(piece.columns, [&](Column& column) {
      std::erase_if(column.lost, [&](const LostField& field) {
        return read.contains(name_of(piece.source, field));
      });
      return column.lost.empty();
    });
    return piece.columns.empty();
  });
  has_payload_ = has_payload_ && !described["payload"].trace.was_read();
  return entities;
}

std::set<std::string> ParkedData::retyped() const {
  std::set<std::string> all;
  for (const Piece& piece : pieces_) {
    for (const Column& column : piece.columns) {
      for (const LostField& field : column.lost) {
        if (!field.retyping.empty())
          all.insert(name_of(piece.source, field) + " " + field.retyping);
      }
    }
  }
  return all;
}

std::set<std::string> ParkedData::names() const {
  std::set<std::string> all;
  if (has_payload_) all.insert("what its `save` callback wrote");
  for (const auto& [source, columns] : pieces_) {
    if (source.is_whole && source.timer != nullptr) {
      all.insert(fmt::format("timers for {}.{}", source.timer->event_kit, source.timer->event));
    } else if (source.is_whole && columns.size() == source.component->columns.size()) {
      all.insert("the component " + owner_of(source));
    } else {
      for (const Column& column : columns) {
        for (const LostField& field : column.lost) all.insert(name_of(source, field));
      }
    }
  }
  return all;
}

void ParkedData::park(const std::string& kit, State& state) const {
  for (const bool is_whole : {true, false}) {
    const auto is_so = [&](const Piece& piece) { return piece.source.is_whole == is_whole; };
    if (std::ranges::none_of(pieces_, is_so) && !(is_whole && has_payload_)) continue;
    state.parked_sections.push_back(std::make_shared<const ParkedSection>(
        ParkedSection{kit, write_section(is_whole), is_whole}));
  }
}

std::string ParkedData::write_section(bool is_whole) const {
  std::vector<Column> state;
  std::vector<const Piece*> components;
  std::vector<const Piece*> timers;
  for (const Piece& piece : pieces_) {
    if (piece.source.is_whole != is_whole) continue;
    if (piece.source.component != nullptr) {
      components.push_back(&piece);
    } else if (piece.source.timer != nullptr) {
      timers.push_back(&piece);
    } else {
      state = piece.columns;
    }
  }

  ByteWriter out;
  put_columns(out, state);
  out.put_count(components.size());
  for (const Piece* piece : components) {
    out.put_count(piece->source.entities.size());
    for (const kh_entity entity : piece->source.entities) out.put(entity);
    out.put_count(1);
    out.put_text(piece->source.component->name);
    put_columns(out, piece->columns);
  }
  out.put_count(0);  // Random streams always have a place.
  out.put(section_.timers_issued);
  out.put_count(timers.size());
  for (const Piece* piece : timers) {
    const SavedKit::Timer& timer = *piece->source.timer;
    out.put(timer.handle);
    for (const std::uint64_t word : {timer.owner, timer.period, timer.remaining}) out.put(word);
    out.put_text(timer.event_kit);
    out.put_text(timer.event);
    put_columns(out, piece->columns);
  }
  const std::string_view payload = is_whole && has_payload_ ? section_.payload : "";
  out.put(std::uint64_t{payload.size()});
  out.put_copy(payload.data(), payload.size());
  out.put_copy(section_.name_table.data(), section_.name_table.size());

  std::string bytes;
  for (const std::string_view piece : out.pieces()) bytes += piece;
  return bytes;
}

void trace_reads(Value& value) {
  value.trace.begin();
  for (Value& item : value.items()) trace_reads(item);
  for (Member& member : value.members()) trace_reads(member.value);
}

}  // namespace kithost
