#include "runtime/bus/calls.hpp"

#include <algorithm>

#include "documents/limits.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "runtime/inspection.hpp"
#include "runtime/world.hpp"
#include "store/conversion.hpp"
#include "store/misuse.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

void check_request(const RecordType& type, const kh_call& request) {
  if (request.origin > KH_ORIGIN_PLUGIN) misuse("{} is not an origin", request.origin);
  check_record(type, request.args, request.args_size);
}

/// The arguments that a caller built against an older manifest has never heard of.
[[gnu::cold]] std::uint64_t fields_past(const RecordType& type, std::uint64_t size) {
  std::uint64_t bits = 0;
  for (std::size_t index = 0; index < type.fields().size(); ++index) {
    if (type.fields()[index].offset >= size) bits |= std::uint64_t{1} << index;
  }
  return bits;
}

// A world's documents never change, so what was found once need not be looked up again.
bool names_a_document(World& world, const Manifest& kit, const Field& field, kh_name name) {
  auto& all = world.runtime.known_references;
  const std::uint64_t mixed = name + reinterpret_cast<std::uintptr_t>(&field) / sizeof field;
  Runtime::KnownReference& known = all[to_size(mixed % all.size())];
  if (known.field == &field && known.name == name) return true;
  const bool is_there = world.game.project.check_reference(
      {field.refers_to, world.names.text(name), {}}, kit, nullptr);
  if (is_there) known = {&field, name};
  return is_there;
}

/// True when the cell surely fits its schema. Most do, and then no document is made.
bool plainly_fits(World& world, const Manifest& kit, const Field& field, const std::byte* cell) {
  if (field.type == KH_TYPE_ENTITY) return world.state.store.find(load<kh_entity>(cell)) != nullptr;
  if (field.needs_full_check) return false;
  if (is_integer(field.type) || is_real(field.type)) {
    const double number = load_real(field.type, cell);
    return number >= field.minimum && number <= field.maximum;
  }
  if (field.type != KH_TYPE_NAME) return true;
  const auto name = load<kh_name>(cell);
  if (!field.choices.empty() && std::ranges::find(field.choices, name) == field.choices.end())
    return false;
  return field.refers_to.empty() || (name != 0 && names_a_document(world, kit, field, name));
}

/// Member by member, since on wasm32 a pointer is followed by padding.
bool is_same_cell(const Field& field, const std::byte* left, const std::byte* right) {
  if (field.type == KH_TYPE_TEXT) {
    const auto a = load<kh_str>(left), b = load<kh_str>(right);
    return a.data == b.data && a.size == b.size;
  }
  if (field.type == KH_TYPE_LIST) {
    const auto a = load<kh_list>(left), b = load<kh_list>(right);
    return a.data == b.data && a.count == b.count && a.stride == b.stride;
  }
  if (field.type == KH_TYPE_VALUE) {
    const auto a = load<kh_value>(left), b = load<kh_value>(right);
    return a.type == KH_VALUE_NULL && b.type == KH_VALUE_NULL && a.node == b.node;
  }
  return std::memcmp(left, right, field.size) == 0;
}

void fill_stand_in(const CallFrame& frame, const Field& field, std::byte* cell) {
  if (field.stand_in != Field::StandIn::none && load<kh_entity>(cell) == 0) {
    store(cell, field.stand_in == Field::StandIn::self ? frame.call.self : frame.call.actor);
  } else if (field.type == KH_TYPE_VALUE && load<kh_value>(cell).type == KH_VALUE_NULL &&
             !field.default_value.is_null()) {
    store(cell, lend(field.default_value));
  }
}

/// A typed caller cannot leave an optional argument out, only leave it at its default.
bool is_left_out(const CallFrame& frame, const Field& field, const std::byte* cell) {
  if (field.is_required) return false;
  if (field.type == KH_TYPE_ENTITY)
    return field.stand_in == Field::StandIn::none && load<kh_entity>(cell) == 0;
  const RecordType& type = *frame.declaration.record;
  return (frame.call.omitted >> (&field - type.fields().data()) & 1U) != 0 ||
         is_same_cell(field, cell, type.defaults() + field.offset);
}

/// For an argument that does not plainly fit. Empty when it is sound after all.
std::string argument_fault(const World& world, const Declaration& verb, const Field& field,
                           const std::byte* cell) {
  if (field.type == KH_TYPE_ENTITY) {
    const auto entity = load<kh_entity>(cell);
    if (entity != 0 && verb.source["args"][field.name]["mayBeDespawned"].as_bool()) return {};
    return fmt::format("\"{}\" {}", field.name,
                       entity == 0 ? "needs an entity" : "is not a living entity");
  }
  if (world.may_name_old_content(verb, field)) return {};
  Diagnostics faults;
  check_field(world.game.project, verb, field, CellReader(world.names).cell(field, cell),
              quoted(field.name), faults);
  return one_line(faults);
}

[[gnu::noinline]] bool refuse_if_faulty(World& world, CallFrame& frame, const Field& field,
                                        const std::byte* cell) {
  if (is_left_out(frame, field, cell)) return false;
  const std::string fault = argument_fault(world, frame.declaration, field, cell);
  if (!fault.empty()) frame.refuse(world.names.intern(invalid_argument), fault);
  return frame.is_refused;
}

/// Fills in a verb's stand-ins and checks its arguments. False when that has refused the call.
bool accept_arguments(World& world, CallFrame& frame, const Manifest& kit) {
  for (const Field& field : frame.declaration.record->fields()) {
    std::byte* cell = frame.args.bytes + field.offset;
    fill_stand_in(frame, field, cell);
    if (!plainly_fits(world, kit, field, cell) && refuse_if_faulty(world, frame, field, cell))
      return false;
  }
  return true;
}

/// Undoes a call's draws, and a query's events too.
class Undo {
 public:
  Undo(World* world, bool is_query) : world_(world), is_query_(is_query) {
    if (world_ == nullptr) return;
    draws_ = world_->journal.open();
    if (is_query_) events_ = world_->bus.pending().mark();
  }
  Undo(const Undo&) = delete;
  Undo& operator=(const Undo&) = delete;
  ~Undo() {
    if (world_ == nullptr) return;
    world_->journal.close(draws_, is_query_ || is_refused);
    if (is_query_) world_->bus.pending().cut_back(events_);
  }

  bool is_refused = false;

 private:
  World* world_;
  bool is_query_;
  StreamJournal::Mark draws_{};
  EventQueue::Mark events_{};
};

[[noreturn, gnu::cold]] void forbid(const Declaration& callee, bool is_action) {
  misuse("{} cannot be called here: it {}", callee.qualified_name(),
         callee.at_compile ? "is for `compile` only"
         : is_action       ? "is an action, and this callback may not change the world"
                           : "needs a world that has been set up");
}

[[noreturn, gnu::cold]] void forbid_nesting(const Declaration& callee) {
  misuse("calls are nested {} deep at {}; does it call itself?", limits::call_depth,
         callee.qualified_name());
}

std::uint32_t permits_for(const Declaration& callee, std::uint32_t callers) {
  const bool is_action = callee.kind == KH_KIND_VERB && callee.verb_kind == VerbKind::action;
  const std::uint32_t needed = callee.at_compile ? permit::compile
                               : is_action       ? permit::write
                                                 : permit::read;
  if ((callers & needed) == 0) forbid(callee, is_action);
  if (callee.kind == KH_KIND_SERVICE || is_action) return callers;
  return callee.verb_kind == VerbKind::query ? permit::reading | permit::emit
                                             : callers & ~permit::write;
}

[[gnu::always_inline]] inline kh_status run_handler(CallFrame& frame, Callback& handler,
                                                    std::uint32_t permits) {
  frame.handler = &handler;
  const Profiler::Timing timing(frame.runtime.profiler, &handler);
  frame.runtime.invoke(handler, permits, [&] {
    return handler.code.callee(handler.self, handler.context, &frame.call);
  });
  handler.refusals += frame.is_refused ? 1 : 0;
  return frame.is_refused ? KH_REFUSED : KH_OK;
}

kh_status refusal(const CallFrame& frame, kh_outcome& outcome) {
  outcome.code = frame.code;
  outcome.message = frame.message;
  return KH_REFUSED;
}

}  // namespace

[[gnu::always_inline]] inline CallFrame::CallFrame(Runtime& its_runtime, const World* world,
                                                   const Declaration& its_declaration,
                                                   const kh_call& request)
    : runtime(its_runtime),
      declaration(its_declaration),
      outer(runtime.call),
      depth(outer != nullptr ? outer->depth + 1 : 1) {
  if (depth > limits::call_depth) forbid_nesting(declaration);
  const RecordType& type = *declaration.record;
  check_request(type, request);
  widen(type, args.bytes, request.args, request.args_size);
  call = {sizeof(kh_call), args.bytes,    type.size(),    request.omitted,
          request.self,    request.actor, request.origin, request.sender};
  if (request.args_size < type.size()) call.omitted |= fields_past(type, request.args_size);
  if (outer != nullptr && call.self == 0) call.self = outer->call.self;
  if (outer != nullptr && call.actor == 0) call.actor = outer->call.actor;
  if (world != nullptr && call.actor == 0)
    call.actor = world->state.find_entity(hash_name("player"), {});
  runtime.call = this;
}

kh_status CallFrame::refuse(kh_name its_code, std::string_view its_message) {
  is_refused = true;
  code = its_code;
  message = runtime.arena.keep(its_message);
  return KH_REFUSED;
}

CallFrame& frame_of(Context& context) {
  CallFrame* frame = context.runtime->call;
  if (frame == nullptr || frame->handler != context.runtime->running() ||
      frame->handler->context != &context) {
    misuse("this callback is not handling a verb, a service function or a hook");
  }
  return *frame;
}

kh_status call(Runtime& runtime, std::uint32_t permits, const Binding& callee,
               const kh_call& request, kh_outcome& outcome) {
  const Declaration& declaration = *callee.declaration;
  const std::uint32_t granted = permits_for(declaration, permits);
  Callback* handler = runtime.callee(callee.kind, callee.index);
  if (handler == nullptr) misuse("{} has not compiled yet", declaration.kit);
  const RecordType& result = *declaration.result;
  if (outcome.result != nullptr && outcome.result_size != result.size() &&
      !result.had_size(outcome.result_size)) {
    misuse("room for {} bytes was given for a result of {}", outcome.result_size, result.size());
  }

  World* world = handler->context->world;
  CallFrame frame(runtime, world, declaration, request);
  const bool is_verb = callee.kind == KH_KIND_VERB;
  if (is_verb && !accept_arguments(*world, frame, *handler->context->kit->manifest))
    return refusal(frame, outcome);

  if (result.size() != 0) std::memcpy(frame.result.bytes, result.defaults(), result.size());
  Undo undo(world, is_verb && declaration.verb_kind == VerbKind::query);
  undo.is_refused = run_handler(frame, *handler, granted) == KH_REFUSED;
  if (undo.is_refused) return refusal(frame, outcome);
  if (outcome.result != nullptr && outcome.result_size != 0)
    std::memcpy(outcome.result, frame.result.bytes, to_size(outcome.result_size));
  return KH_OK;
}

namespace {

// Apart from `ask`, since most hooks have no handler and a frame is large.
[[gnu::noinline]] kh_status ask_handlers(World& world, std::uint32_t permits, const Binding& hook,
                                         const kh_call& request, kh_outcome& outcome) {
  const RecordType& type = *hook.declaration->record;
  CallFrame frame(world.runtime, &world, *hook.declaration, request);
  // `result` holds the decision so far, which only mutable fields can reach.
  std::memcpy(frame.result.bytes, frame.args.bytes, type.size());
  for (Callback* handler : world.bus.hook_handlers(hook.index)) {
    if (run_handler(frame, *handler, permits & ~permit::write) == KH_REFUSED) {
      return refusal(frame, outcome);
    }
    for (const Field& field : type.fields()) {
      if (!field.is_mutable || owns_memory(field.type)) continue;
      copy_bytes(frame.result.bytes + field.offset, frame.args.bytes + field.offset, field.size);
    }
    std::memcpy(frame.args.bytes, frame.result.bytes, type.size());
  }
  for (const Field& field : type.fields()) {
    if (!field.is_mutable || request.args == nullptr || field.offset >= request.args_size) continue;
    copy_bytes(static_cast<std::byte*>(request.args) + field.offset,
               frame.result.bytes + field.offset, field.size);
  }
  return KH_OK;
}

}  // namespace

kh_status ask(World& world, std::uint32_t permits, const Binding& hook, const kh_call& request,
              kh_outcome& outcome) {
  if (!world.bus.hook_handlers(hook.index).empty())
    return ask_handlers(world, permits, hook, request, outcome);
  check_request(*hook.declaration->record, request);
  return KH_OK;
}

}  // namespace kithost
