#pragma once

#include <span>

#include "runtime/world.hpp"

/// The names in a state that stand for documents: its fields that have `refersTo`. All of this is
/// for a world whose `update` is set.
namespace kithost {

/// Makes one kit's components, state and timers follow the renames.
void rename_references(World& world, std::uint32_t kit, std::span<const Update::Change> renames);

/// Deletes what refers to the removed documents: an item of a list, an entity whose field has
/// `parkIfMissing`, or else only the name.
void remove_references(World& world, std::span<const Update::Change> removals);

/// Parks each entity whose `parkIfMissing` field names a document that has gone.
void park_orphans(World& world);

/// Warns of each document that has gone and is still named.
void warn_of_missing_content(World& world);

/// The content kinds, as "KIT.NAME", that the stored fields of these kits refer to.
std::set<std::string> referred_kinds(const Catalog& catalog);

}  // namespace kithost
