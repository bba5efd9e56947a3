#pragma once

#include <array>
#include <exception>
#include <kithost/sdk/api.hpp>
#include <kithost/sdk/types.hpp>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

/// The terms that you can give to `World::each`, and the argument that each passes to your
/// function:
///
///   kh::Entity                   the entity
///   Position                     a Position::Ref, which writes to the fields in place
///   const Position               a copy of the Position
///   Position::Field::x           a float&, which is read-only if the term is const
///   kh::Optional<TERM>           a std::optional of what that component term passes
///   kh::With<C>, kh::Without<C>  no argument
///   kh::Wide                     no argument
namespace kh {

/// Matches only entities that have the component, without reading it.
template <Component C>
struct With {};
/// Matches only entities that do not have the component.
template <Component C>
struct Without {};
/// Also matches entities that do not have the component.
template <class Term>
struct Optional {};

/// Also compiles the loop for AVX2, and uses that version on processors that support it. No
/// operation is fused or reordered, so the results are identical.
struct Wide {};

/// Which entities a query visits. By default it visits the world's own entities and those of
/// running scenes.
struct Scope {
  bool paused = false;
  bool dormant = false;
  Entity scene{};  ///< If set, visits only this scene, whatever its state.
};

/// Visits paused and dormant scenes too.
inline constexpr Scope everywhere{.paused = true, .dormant = true};

namespace detail {

template <class T>
struct Term;

template <>
struct Term<Entity> {
  static constexpr std::size_t count = 0;
  static constexpr void describe(kh_term* /*terms*/) {}
  static Entity at(const kh_entity* entities, void* const* /*columns*/, std::size_t row) {
    return Entity(entities[row]);
  }
  static std::tuple<std::span<const Entity>> run(const kh_run& run, void* const* /*columns*/) {
    return {{reinterpret_cast<const Entity*>(run.entities), to_size(run.count)}};
  }
};

template <class C, std::uint32_t Access>
struct FilterTerm {
  static constexpr std::size_t count = 1;
  static constexpr void describe(kh_term* terms) { terms[0] = {C::Meta::id, 0, Access}; }
  static std::tuple<> run(const kh_run& /*run*/, void* const* /*columns*/) { return {}; }
};

template <class C>
struct Term<With<C>> : FilterTerm<C, KH_TERM_WITH> {};
template <class C>
struct Term<Without<C>> : FilterTerm<C, KH_TERM_WITHOUT> {};

template <>
struct Term<Wide> : FilterTerm<Wide, 0> {
  static constexpr std::size_t count = 0;
  static constexpr void describe(kh_term* /*terms*/) {}
};

#if defined(__x86_64__)
template <class Visitor>
[[gnu::target("avx2"), gnu::flatten]] void visit_with_avx2(Visitor& visitor, const kh_run& run) {
  visitor(run);
}
#endif

template <class C>
  requires Component<std::remove_const_t<C>>
struct Term<C> {
  static_assert(C::Meta::field_count > 0, "a component with no fields is matched by kh::With<>");
  static constexpr std::size_t count = C::Meta::field_count;
  static constexpr void describe(kh_term* terms) {
    for (std::uint32_t field = 0; field < count; ++field) {
      terms[field] = {C::Meta::id, field, std::is_const_v<C> ? KH_TERM_READ : KH_TERM_WRITE};
    }
  }
  static auto at(const kh_entity* /*entities*/, void* const* columns, std::size_t row) {
    if constexpr (std::is_const_v<C>) {
      return C::Meta::load(columns, row);
    } else {
      return C::Meta::refer(columns, row);
    }
  }
};

template <class F>
  requires Component<typename F::Record>
struct Term<F> {
  static constexpr bool writes = !std::is_const_v<F> && !is_view<typename F::Type>;
  using Cell = std::conditional_t<writes, typename F::Type, const typename F::Type>;

  static constexpr std::size_t count = 1;
  static constexpr void describe(kh_term* terms) {
    terms[0] = {F::Record::Meta::id, F::index, writes ? KH_TERM_WRITE : KH_TERM_READ};
  }
  static Cell& at(const kh_entity* /*entities*/, void* const* columns, std::size_t row) {
    return static_cast<Cell*>(columns[0])[row];
  }
  static std::tuple<std::span<Cell>> run(const kh_run& run, void* const* columns) {
    return {{static_cast<Cell*>(columns[0]), to_size(run.count)}};
  }
};

template <class C>
struct Term<Optional<C>> {
  static_assert(Component<std::remove_const_t<C>>, "kh::Optional<> takes a component");
  static constexpr std::size_t count = Term<C>::count;
  static constexpr void describe(kh_term* terms) {
    Term<C>::describe(terms);
    for (std::size_t i = 0; i < count; ++i) terms[i].access |= KH_TERM_OPTIONAL;
  }
  static auto at(const kh_entity* entities, void* const* columns, std::size_t row) {
    using Maybe = std::optional<decltype(Term<C>::at(entities, columns, row))>;
    return columns[0] != nullptr ? Maybe(Term<C>::at(entities, columns, row)) : Maybe();
  }
};

template <class T>
concept Passed = requires { Term<T>::at(nullptr, nullptr, 0); };

template <class... Terms>
class Query {
 public:
  template <class Function>
  static void each(const Api& api, const Scope& scope, Function& function) {
    visit(api, scope, [&](const kh_run& run) { rows(run, function, PassedIndexes()); });
  }

  template <class Function>
  static void runs(const Api& api, const Scope& scope, Function& function) {
    visit(api, scope, [&](const kh_run& run) { whole(run, function, Indexes()); });
  }

 private:
  using Indexes = std::index_sequence_for<Terms...>;
  static constexpr std::size_t count = (Term<Terms>::count + ... + 0);

  static constexpr std::array<std::size_t, sizeof...(Terms) + 1> starts = [] {
    std::array<std::size_t, sizeof...(Terms) + 1> sums{0, Term<Terms>::count...};
    for (std::size_t i = 1; i < sums.size(); ++i) sums[i] += sums[i - 1];
    return sums;
  }();

  /// The indexes of the terms that pass an argument to the function.
  using PassedIndexes = std::make_index_sequence<(std::size_t{Passed<Terms>} + ... + 0)>;
  static constexpr std::array<std::size_t, sizeof...(Terms) + 1> passed = [] {
    std::array<std::size_t, sizeof...(Terms) + 1> places{};
    std::size_t next = 0;
    std::size_t place = 0;
    ((places[next] = place++, next += Passed<Terms> ? 1 : 0), ...);
    return places;
  }();
  template <std::size_t I>
  using PassedTerm = Term<std::tuple_element_t<passed[I], std::tuple<Terms...>>>;

  static constexpr std::array<kh_term, count + 1> terms = [] {
    std::array<kh_term, count + 1> described{};
    std::size_t next = 0;
    (Term<Terms>::describe(described.data() + starts[next++]), ...);
    return described;
  }();

  template <class Function, std::size_t... I>
  static void rows(const kh_run& run, Function& function, std::index_sequence<I...> /*indexes*/) {
    // The compiler knows that no store can change these local copies, so it can vectorise.
    std::array<void*, count + 1> columns{};
    for (std::size_t i = 0; i < count; ++i) columns[i] = run.columns[i];
    [[maybe_unused]] const kh_entity* entities = run.entities;
    const std::size_t size = to_size(run.count);
    // Construct each argument in place. Copying a large component stalls the processor.
    for (std::size_t row = 0; row < size; ++row)
      function(PassedTerm<I>::at(entities, columns.data() + starts[passed[I]], row)...);
  }

  template <class Function, std::size_t... I>
  static void whole(const kh_run& run, Function& function, std::index_sequence<I...> /*indexes*/) {
    std::apply(function, std::tuple_cat(Term<Terms>::run(run, run.columns + starts[I])...));
  }

  // An exception must not unwind through the host, so it is caught and rethrown afterwards.
  template <class Visitor>
  static void visit(const Api& api, const Scope& scope, Visitor visitor) {
    struct Closure {
      Visitor& visitor;
      std::exception_ptr thrown;
    } closure{visitor, nullptr};
    const kh_visitor trampoline = [](void* user, const kh_run* run) noexcept -> kh_status {
      auto& self = *static_cast<Closure*>(user);
      try {
#if defined(__x86_64__)
        if constexpr ((std::is_same_v<Terms, Wide> || ...)) {
          if ((run->processor & KH_PROCESSOR_AVX2) != 0) {
            visit_with_avx2(self.visitor, *run);
            return KH_OK;
          }
        }
#endif
        self.visitor(*run);
        return KH_OK;
      } catch (...) {
        self.thrown = std::current_exception();
        return KH_REFUSED;
      }
    };
    const std::uint64_t include = (scope.paused ? std::uint64_t{KH_INCLUDE_PAUSED} : 0U) |
                                  (scope.dormant ? std::uint64_t{KH_INCLUDE_DORMANT} : 0U);
    const kh_query query{sizeof(kh_query), terms.data(), count, include, scope.scene.handle()};
    const kh_status status = api.queries->each(api.context, &query, trampoline, &closure);
    if (closure.thrown) std::rethrow_exception(closure.thrown);
    api.check(status);
  }
};

}  // namespace detail
}  // namespace kh
