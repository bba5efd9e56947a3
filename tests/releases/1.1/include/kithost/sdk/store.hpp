#pragma once

#include <algorithm>
#include <array>
#include <kithost/sdk/context.hpp>
#include <kithost/sdk/query.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kh {

struct SpawnOptions {
  Name name{};     ///< Optional. Must be unique in the scene.
  Entity scene{};  ///< By default the parent's scene, or the world itself.
  Entity parent{};
};

/// The methods of `World` for entities and components. During a query (`each` or `runs`), changes
/// that move entities, such as `despawn`, `add` and `remove`, are deferred until the query ends.
class Store : public Context {
 public:
  /// Creates an entity with these components, and any components that they require.
  template <Component... Cs>
  Entity spawn(const Cs&... components) const {
    return spawn(SpawnOptions{}, components...);
  }

  template <Component... Cs>
  Entity spawn(const SpawnOptions& options, const Cs&... components) const {
    Entity entity;
    spawn_many(options, {&entity, 1}, components...);
    return entity;
  }

  /// Creates an entity for each item of `entities`, and stores the handles there. Each part is
  /// either one component for all the entities, or a vector or span with one component for each.
  template <class... Parts>
  void spawn_many(const SpawnOptions& options, std::span<Entity> entities,
                  const Parts&... parts) const {
    const std::array<kh_part, sizeof...(Parts)> raw{part(parts, entities.size())...};
    const kh_spawn request{sizeof(kh_spawn),   entities.size(),        raw.data(),
                           raw.size(),         options.scene.handle(), options.parent.handle(),
                           options.name.hash()};
    api_.check(api_.entities->spawn(api_.context, &request,
                                    reinterpret_cast<kh_entity*>(entities.data())));
  }

  /// Destroys an entity and its descendants. Returns false if the entity was already dead.
  bool despawn(Entity entity) const {
    return api_.check(api_.entities->despawn(api_.context, entity.handle()));
  }

  [[nodiscard]] bool alive(Entity entity) const {
    return api_.check(api_.entities->describe(api_.context, entity.handle(), nullptr));
  }

  /// Finds an entity by "name" or "scene/name". Returns a null entity if there is none.
  [[nodiscard]] Entity entity(Text name) const {
    kh_entity found = 0;
    api_.check(api_.entities->find(api_.context, name.raw(), &found));
    return Entity(found);
  }

  [[nodiscard]] Name name_of(Entity entity) const { return Name::from_hash(info(entity).name); }
  [[nodiscard]] Entity scene_of(Entity entity) const { return Entity(info(entity).scene); }
  [[nodiscard]] Entity parent_of(Entity entity) const { return Entity(info(entity).parent); }
  [[nodiscard]] std::vector<Entity> children_of(Entity entity) const {
    std::vector<Entity> children;
    for (Entity child{info(entity).first_child}; child; child = Entity(info(child).next_sibling)) {
      children.push_back(child);
    }
    return children;
  }

  /// Names an entity. An empty name removes its name.
  void set_name(Entity entity, Name name) const {
    api_.check(api_.entities->set_name(api_.context, entity.handle(), name.hash()));
  }
  /// Attaches an entity to a parent. A null parent detaches it.
  void set_parent(Entity entity, Entity parent) const {
    api_.check(api_.entities->set_parent(api_.context, entity.handle(), parent.handle()));
  }
  /// Moves an entity and its descendants to a scene. A null scene means the world itself.
  void set_scene(Entity entity, Entity scene) const {
    api_.check(api_.entities->set_scene(api_.context, entity.handle(), scene.handle()));
  }

  template <Component C>
  [[nodiscard]] bool has(Entity entity) const {
    kh_row row;
    return api_.check(api_.components->read(api_.context, entity.handle(), C::Meta::id, &row));
  }

  /// Returns a copy of the component, or nothing if the entity is dead or does not have it.
  template <Component C>
  [[nodiscard]] std::optional<C> find(Entity entity) const {
    kh_row row;
    if (!api_.check(api_.components->read(api_.context, entity.handle(), C::Meta::id, &row))) {
      return std::nullopt;
    }
    return C::Meta::load(row.columns, to_size(row.index));
  }

  /// Returns a copy of the component. Throws if the entity does not have it.
  template <Component C>
  [[nodiscard]] C get(Entity entity) const {
    kh_row row;
    const kh_status status =
        api_.components->read(api_.context, entity.handle(), C::Meta::id, &row);
    if (status != KH_OK) [[unlikely]]
      missing(status, entity, C::Meta::name);
    return C::Meta::load(row.columns, to_size(row.index));
  }

  /// Copies the component of each entity. This is faster than calling `get` for each. Throws if any
  /// entity does not have the component.
  template <Component C>
  void get_many(std::span<const Entity> entities, std::span<C> into) const {
    if (into.size() != entities.size()) throw Error("get_many needs room for each entity");
    constexpr std::size_t batch = 128;
    std::array<kh_row, batch> rows;
    for (std::size_t first = 0; first < entities.size(); first += batch) {
      const std::size_t count = std::min(batch, entities.size() - first);
      const kh_status status = api_.components->read_many(
          api_.context, reinterpret_cast<const kh_entity*>(&entities[first]), count, C::Meta::id,
          rows.data());
      if (status != KH_OK) missing(status, entities[first], C::Meta::name);
      for (std::size_t index = 0; index < count; ++index) {
        const kh_row& row = rows[index];
        if (row.columns == nullptr) [[unlikely]]
          missing(KH_ABSENT, entities[first + index], C::Meta::name);
        into[first + index] = C::Meta::load(row.columns, to_size(row.index));
      }
    }
  }

  /// Returns references to the component's fields, for writing in place. They are valid until the
  /// next `spawn`, `despawn`, `add`, `remove` or `set_scene`, or until the callback returns. Throws
  /// if the entity does not have the component.
  template <Component C>
  [[nodiscard]] typename C::Ref edit(Entity entity) const {
    kh_row row;
    const kh_status status =
        api_.components->write(api_.context, entity.handle(), C::Meta::id, &row);
    if (status != KH_OK) [[unlikely]]
      missing(status, entity, C::Meta::name);
    return C::Meta::refer(row.columns, to_size(row.index));
  }

  /// Adds a component, or replaces its value if the entity already has it.
  template <Component C>
  void add(Entity entity, const C& component = {}) const {
    api_.check(api_.components->add(api_.context, entity.handle(), C::Meta::id, &component,
                                    record_size<C>));
  }

  /// Removes a component. Returns false if the entity did not have it.
  template <Component C>
  bool remove(Entity entity) const {
    return api_.check(api_.components->remove(api_.context, entity.handle(), C::Meta::id));
  }

  /// Sets one field of a component. Use this to change a `text`, `list` or `value` field.
  template <class F>
    requires Component<typename F::Record>
  void assign(Entity entity, const typename F::Type& value) const {
    using Meta = typename F::Record::Meta;
    const kh_status status =
        api_.components->assign(api_.context, entity.handle(), Meta::id, F::index, &value);
    if (status != KH_OK) missing(status, entity, Meta::name);
  }

  /// Sets one field of the kit's own state.
  template <class F>
    requires Declared<typename F::Record, KH_KIND_STATE>
  void assign(const typename F::Type& value) const {
    api_.check(api_.components->assign(api_.context, 0, F::Record::Meta::id, F::index, &value));
  }

  /// Returns the state of this kit or of a dependency. Throws if that is an optional dependency
  /// that is not in the game.
  template <Declared<KH_KIND_STATE> State>
  [[nodiscard]] const State& state() const {
    void* record = nullptr;
    if (!api_.check(api_.components->state(api_.context, State::Meta::id, &record))) {
      throw Error("the state of an absent kit was asked for; test with available<>() first");
    }
    return *static_cast<const State*>(record);
  }

  /// Calls `function` for each entity that matches the terms. query.hpp lists the terms.
  template <class... Terms, class Function>
  void each(Function function) const {
    each<Terms...>(Scope{}, function);
  }
  template <class... Terms, class Function>
  void each(const Scope& scope, Function function) const {
    detail::Query<Terms...>::each(api_, scope, function);
  }

  /// Like `each`, but calls `function` once for each run of entities, with a std::span for each
  /// term. Use single fields as terms, not whole components.
  template <class... Terms, class Function>
  void runs(Function function) const {
    runs<Terms...>(Scope{}, function);
  }
  template <class... Terms, class Function>
  void runs(const Scope& scope, Function function) const {
    detail::Query<Terms...>::runs(api_, scope, function);
  }

 private:
  template <Component C>
  static kh_part part(const C& component, std::size_t /*count*/) {
    return {C::Meta::id, &component, record_size<C>, 0};
  }

  template <class Components, Component C = typename Components::value_type>
  static kh_part part(const Components& components, std::size_t count) {
    if (components.size() != count) throw Error("spawn_many needs one component for each entity");
    return {C::Meta::id, components.data(), record_size<C>, sizeof(C)};
  }

  [[nodiscard]] kh_entity_info info(Entity entity) const {
    kh_entity_info found{};
    found.size = sizeof found;
    api_.check(api_.entities->describe(api_.context, entity.handle(), &found));
    return found;
  }

  [[noreturn, gnu::cold, gnu::noinline]] void missing(kh_status status, Entity entity,
                                                      const char* component) const {
    api_.check(status);
    throw Error("entity " + std::to_string(entity.handle()) +
                (alive(entity) ? " has no " : " is dead, so it has no ") + component +
                "; use find<>() where it may be missing");
  }
};

}  // namespace kh
