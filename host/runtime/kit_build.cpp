#include "runtime/kit_build.hpp"

#include <algorithm>

#include "manifest/scalars.hpp"
#include "project/excerpts.hpp"
#include "runtime/bus/calls.hpp"
#include "store/conversion.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

bool has_read_change(const KitBuild& build, const Project& before, const Project& after,
                     const Target& target) {
  if (target.kind == nullptr) return build.configs.contains(target.id);
  const Value* old_document = target.find(before);
  const Value* new_document = target.find(after);
  const std::uint32_t changed_kind = after.catalog.index_of(*target.kind);
  if (build.kinds.contains(changed_kind)) return true;
  if (new_document == nullptr && build.has_checked_references) return true;
  return std::ranges::any_of(build.excerpts, [&](const auto& entry) {
    const auto& [kind, id, key] = entry.first;
    if (kind != changed_kind || (!id.empty() && id != target.id)) return false;
    return !is_identical(excerpt_of(old_document, key, !id.empty()),
                         excerpt_of(new_document, key, !id.empty()));
  });
}

bool refers_alike(const Project& before, const Project& after, const Target& target) {
  const auto references_in = [&](const Project& project) {
    const auto found = project.references.find(target.text());
    return found != project.references.end() ? std::span<const MarkedReference>(found->second)
                                             : std::span<const MarkedReference>();
  };
  const auto is_alike = [](const MarkedReference& left, const MarkedReference& right) {
    return left.reference.kind == right.reference.kind && left.reference.id == right.reference.id;
  };
  return (target.find(before) == nullptr) == (target.find(after) == nullptr) &&
         std::ranges::equal(references_in(before), references_in(after), is_alike);
}

/// With locations, since they decide whose rights a rule has, and where its faults are reported.
Value located_record(const RecordType& type, const void* record, std::uint64_t size,
                     const Names& names) {
  RecordBuffer whole;
  widen(type, whole.bytes, record, size);
  std::vector<Value> cells;
  cells.reserve(type.fields().size());
  for (const Field& field : type.fields()) {
    const std::byte* cell = whole.bytes + field.offset;
    if (field.type == KH_TYPE_VALUE) {
      cells.push_back(located_copy(load<kh_value>(cell), names));
    } else if (field.type == KH_TYPE_LIST) {
      const auto list = load<kh_list>(cell);
      Value& items = cells.emplace_back(Value::list());
      for (std::uint64_t index = 0; index < list.count; ++index) {
        const std::byte* item = static_cast<const std::byte*>(list.data) + index * list.stride;
        items.push_back(located_record(*field.item, item, list.stride, names));
      }
    } else {
      cells.push_back(CellReader(names).cell(field, cell));
    }
  }
  return Value::list(std::move(cells));
}

Value describe_request(const Declaration& function, const kh_call& request,
                       const kh_outcome& outcome, const Names& names) {
  check_record(*function.record, request.args, request.args_size);
  std::vector<Value> parts;
  parts.push_back(located_record(*function.record, request.args, request.args_size, names));
  for (const std::uint64_t number :
       {request.omitted, request.self, request.actor, request.origin, request.sender,
        outcome.result != nullptr ? outcome.result_size : 0}) {
    parts.emplace_back(static_cast<std::int64_t>(number));
  }
  return Value::list(std::move(parts));
}

/// The caller's next call in the base game to a kit that is not compiling. Null at the end.
const CompileCall* take_next_call(Rebuild& rebuild, std::uint32_t caller) {
  const std::vector<CompileCall>& calls = rebuild.base->builds[caller]->calls;
  std::size_t& next = rebuild.next_calls[caller];
  while (next < calls.size() && rebuild.is_stale[calls[next].callee]) ++next;
  return next < calls.size() ? &calls[next++] : nullptr;
}

}  // namespace

Rebuild::Rebuild(GamePtr its_base, const Project& project, std::span<const Target> changed)
    : base(std::move(its_base)), is_stale(base->kits.size()), next_calls(base->kits.size()) {
  for (const Target& target : changed) {
    keeps_references = keeps_references && refers_alike(base->project, project, target);
    for (std::uint32_t kit = 1; kit < is_stale.size(); ++kit) {
      if (!is_stale[kit] && has_read_change(*base->builds[kit], base->project, project, target))
        mark_stale(kit);
    }
  }
}

void Rebuild::mark_stale(std::uint32_t kit) {
  if (is_stale[kit]) return;
  is_stale[kit] = true;
  for (std::uint32_t caller = 1; caller < is_stale.size(); ++caller) {
    if (std::ranges::count(base->builds[caller]->calls, kit, &CompileCall::callee) != 0)
      mark_stale(caller);
  }
}

void Rebuild::give_up_on(std::uint32_t kit) {
  mark_stale(kit);
  must_begin_again = true;
}

KitBuild* build_of(const Context& context) {
  const Game* game = context.runtime->compiling;
  return game != nullptr && !game->builds.empty() ? game->builds[context.kit_index].get() : nullptr;
}

void note_step(Context& context, KitBuild::Step step) {
  if (KitBuild* build = build_of(context)) build->steps.push_back(std::move(step));
}

void apply_step(Context& context, std::function<void(Game&)> step) {
  step(*context.runtime->compiling);
  note_step(context, [step = std::move(step)](Game& game, const Rebuild& /*rebuild*/) {
    step(game);
    return true;
  });
}

kh_status call_while_compiling(Context& caller, const Binding& callee, const kh_call& request,
                               kh_outcome& outcome) {
  Runtime& runtime = *caller.runtime;
  const Declaration& function = *callee.declaration;
  KitBuild* build = build_of(caller);
  if (build == nullptr || !function.at_compile)
    return call(runtime, caller.permits, callee, request, outcome);

  CompileCall made{&function, runtime.game.kit_index(function.kit),
                   describe_request(function, request, outcome, runtime.names)};
  Rebuild* rebuild = runtime.rebuild;
  if (rebuild == nullptr || rebuild->is_stale[made.callee]) {
    made.status = call(runtime, caller.permits, callee, request, outcome);
    if (made.status == KH_REFUSED) {
      made.code = outcome.code;
      made.message = outcome.message;
    } else if (const auto* result = static_cast<const std::byte*>(outcome.result)) {
      made.result.assign(result, result + outcome.result_size);
    }
    return build->calls.emplace_back(std::move(made)).status;
  }

  const CompileCall* earlier = take_next_call(*rebuild, caller.kit_index);
  if (earlier == nullptr || earlier->function != &function ||
      !is_identical(earlier->request, made.request)) {
    rebuild->give_up_on(made.callee);
    runtime.fail("a kit that it calls must compile too");
    throw Stopped();
  }
  std::ranges::copy(earlier->result, static_cast<std::byte*>(outcome.result));
  outcome.code = earlier->code;
  outcome.message = earlier->message;
  return build->calls.emplace_back(*earlier).status;
}

void check_missing_calls(Rebuild& rebuild) {
  const std::vector<bool> has_compiled = rebuild.is_stale;
  for (std::uint32_t kit = 1; kit < has_compiled.size(); ++kit) {
    if (!has_compiled[kit]) continue;
    while (const CompileCall* missing = take_next_call(rebuild, kit))
      rebuild.give_up_on(missing->callee);
  }
}

}  // namespace kithost
