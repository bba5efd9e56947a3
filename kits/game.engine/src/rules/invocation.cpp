// Lays out a verb's arguments, and calls it.

#include <algorithm>
#include <cmath>
#include <cstring>

#include "interpreter.hpp"

namespace kits::game_engine {
namespace {

/// A verb that runs actions, as a button does, gives {finished, code, message}. That message may be
/// in the user's language, so no rule may have it.
void blank_refusal_message(const kh::RecordInfo& type, std::byte* record) {
  const kh::List<kh::FieldInfo> fields = type.fields();
  if (fields.size() >= 3 && fields[0].name() == "finished" && fields[2].name() == "message" &&
      fields[2].type == KH_TYPE_TEXT) {
    std::memset(record + fields[2].offset, 0, sizeof(kh_str));
  }
}

}  // namespace

bool Interpreter::store_items(const Argument& argument, std::byte* record) {
  const kh::RecordInfo& type = argument.field->item();
  const kh::FieldInfo& item = type.fields()[0];
  std::byte* next = record + argument.items_offset;
  const kh_list list{next, argument.value.operands.size(), type.record_size};
  for (const Expression& operand : argument.value.operands) {
    Value value = evaluate(operand);
    if (!value.is_number() || !std::isfinite(value.as_real())) return false;
    // Adding zero makes -0 into 0, as a document would.
    if (!value.is_integer()) {
      value = item.is_integer() ? calculate(world_, Expression::Op::floor, value, {})
                                : Value(value.as_real() + 0.0);
    }
    if (!item.store(value, next)) return false;
    next += kh::to_size(type.record_size);
  }
  std::memcpy(record + argument.field->offset, &list, sizeof list);
  return true;
}

void Interpreter::store(const Signature& owner, const Argument& argument, std::byte* record) {
  const kh::FieldInfo& field = *argument.field;
  if (argument.items_offset != 0 && store_items(argument, record)) return;
  Value value = evaluate(argument.value);
  if (attempts_ == 0 && field.store(value, record)) return;
  watchdog.charge_value(value);
  if (value.is_null() && field.is_integer()) value = 0;
  if (value.is_null() && (field.type == KH_TYPE_F32 || field.type == KH_TYPE_F64)) value = 0;
  if (value.is_null() && field.type == KH_TYPE_BOOL) value = false;
  if (field.type == KH_TYPE_ENTITY && argument.value.op == Expression::Op::read &&
      (value.is_null() ||
       (attempts_ != 0 && is_handle(value) && !world_.alive(value.as_entity())))) {
    throw Fault{refusals::no_such_path,
                kh::format("there is no entity {:?} now", argument.value.reference.text)};
  }
  if (field.is_integer() && value.is_number())
    value = calculate(world_, Expression::Op::floor, value, {});
  if (field.type == KH_TYPE_LIST && value.is_list()) {
    const kh::List<kh::FieldInfo> item = field.item().fields();
    if (item.size() == 1 && item[0].is_integer()) value = floor_items(value);
  }
  std::string text;
  if ((field.type == KH_TYPE_TEXT || field.type == KH_TYPE_NAME) && !is_wordy(value)) {
    text = value.is_null() ? "" : show(world_, value, &world_);
    value = text;
  }
  if (field.store(value, record) || owner.convert(world_, field, value, record)) return;
  throw Fault{refusals::bad_value, world_.api().last_error()};
}

void* Interpreter::lay_out(const CallSite& site, RecordBuffer& buffer) {
  // A word at a time, since most records have one or two.
  std::byte* next = buffer.bytes;
  for (const std::uint64_t word : site.record) {
    std::memcpy(next, &word, sizeof word);
    next += sizeof word;
  }
  for (const Argument& argument : site.computed) {
    const Value* ready = attempts_ == 0 ? at_hand(argument.value) : nullptr;
    if (ready == nullptr || !argument.field->store(*ready, buffer.bytes))
      store(site.callee, argument, buffer.bytes);
  }
  return buffer.bytes;
}

bool Interpreter::call_verb(const CallSite& site) {
  if (site.is_query) return invoke(site);
  frame_->cells = nullptr;
  neighbours_.forget();
  const bool has_worked = invoke(site);
  neighbours_.forget();  // It may have run rules that searched.
  return has_worked;
}

bool Interpreter::invoke(const CallSite& site, Value* result) {
  RecordBuffer args;
  RecordBuffer reply;
  const bool is_passed_on = site.is_for_players && frame_->origin != kh::Origin::game &&
                            frame_->origin != kh::Origin::plugin;
  const kh::Origin origin = is_passed_on  ? frame_->origin
                            : site.plugin ? kh::Origin::plugin
                                          : kh::Origin::game;
  const kh_call request{sizeof(kh_call),
                        lay_out(site, args),
                        site.callee.record().record_size,
                        site.omitted,
                        frame_->self.handle(),
                        frame_->actor.handle(),
                        static_cast<std::uint64_t>(origin),
                        (origin == kh::Origin::plugin ? site.plugin : frame_->sender).hash()};
  kh_outcome outcome{sizeof(kh_outcome), reply.bytes, site.callee.result().record_size, 0, {}};
  const kh::Api& api = world_.api();
  const kh_status status = api.calls->call(api.context, site.callee.id(), &request, &outcome);
  if (status != KH_OK) {
    note_refusal(site, status, outcome, args.bytes);
    return false;
  }
  if (result != nullptr || site.result_slot || frame_->scope.result_slot)
    keep_result(site, reply.bytes, result);
  return true;
}

[[gnu::noinline]] void Interpreter::note_refusal(const CallSite& site, kh_status status,
                                                 const kh_outcome& outcome, const void* args) {
  if (status == KH_MISUSE) throw Fault{refusals::bad_value, reason_for_misuse(world_)};
  world_.api().check(status);
  stop = {Name::from_hash(outcome.code), kh::Text(outcome.message).string()};
  if (stop.code.is("invalid-argument")) throw Fault{stop.code, stop.message};
  if (attempts_ == 0 && std::ranges::count(site.mistakes, stop.code) != 0) {
    warn(site.source, {stop.code, world_.format("{} was refused ({}): {}", site.callee.name(),
                                                stop.code, stop.message)});
  }
  translate_stop(site.callee, args);
}

[[gnu::noinline]] void Interpreter::keep_result(const CallSite& site, std::byte* record,
                                                Value* result) {
  if (site.callee.result().fields().empty()) return;
  blank_refusal_message(site.callee.result(), record);
  const Value value = site.callee.result().load(world_, record);
  if (site.result_slot) (*frame_)[*site.result_slot] = value;
  if (const auto latest = frame_->scope.result_slot) (*frame_)[*latest] = value;
  if (result != nullptr) *result = value;
}

}  // namespace kits::game_engine
