#include <algorithm>

#include "program.hpp"

namespace kits::game_engine {
namespace {

/// A value that an event must have, for a trigger to be worth trying.
struct IndexKey {
  const kh::FieldInfo* field;
  Channel::Probe::By by;
  std::uint64_t value;
};

void add_selector_key(const kh::FieldInfo* field, const Selectors& selectors,
                      std::vector<IndexKey>& keys) {
  using By = Channel::Probe::By;
  if (field == nullptr || selectors.size() != 1) return;
  const Selector& selector = selectors.front();
  if (selector.kind == Selector::Kind::scene) return;
  const By by = selector.kind == Selector::Kind::name        ? By::name
                : selector.kind == Selector::Kind::archetype ? By::archetype
                                                             : By::tag;
  keys.push_back({field, by, selector.value.hash()});
}

std::vector<IndexKey> possible_keys(const Trigger& trigger, const Scope& scope,
                                    std::size_t rivals) {
  std::vector<IndexKey> keys;
  add_selector_key(trigger.self, scope.on, keys);
  for (const Match& match : trigger.matches) {
    add_selector_key(match.field, match.selectors, keys);
  }
  // A few constants are compared in less time than one is looked up.
  constexpr std::size_t most_unindexed = 4;
  for (const auto& [field, value] : trigger.constants) {
    if (rivals > most_unindexed && field->type != KH_TYPE_BOOL)
      keys.push_back({field, Channel::Probe::By::value, static_cast<std::uint64_t>(value)});
  }
  return keys;
}

std::optional<std::int64_t> constant_of(const Match& match) {
  if (match.tests.size() != 1) return std::nullopt;
  const auto& [comparison, operand] = match.tests.front();
  const Value& value = operand.constant;
  if (comparison != Comparison::eq || operand.op != Expression::Op::constant) return std::nullopt;
  if (match.field->type == KH_TYPE_NAME && value.is_name())
    return static_cast<std::int64_t>(value.raw().as.name);
  if (match.field->type == KH_TYPE_BOOL && value.is_bool()) return value.as_bool() ? 1 : 0;
  if (match.field->is_integer() && value.is_integer()) return value.as_integer();
  return std::nullopt;
}

void separate_constants(Trigger& trigger) {
  for (const Match& match : trigger.matches) {
    if (const auto value = constant_of(match)) trigger.constants.push_back({match.field, *value});
  }
  std::erase_if(trigger.matches, [](const Match& match) { return constant_of(match).has_value(); });
}

Channel::Probe* probe_for(Channel& channel, const IndexKey& key) {
  const auto found = std::ranges::find_if(channel.probes, [&](const Channel::Probe& probe) {
    return probe.field == key.field && probe.by == key.by;
  });
  return found != channel.probes.end() ? &*found : nullptr;
}

std::size_t company_under(Channel& channel, const IndexKey& key) {
  const Channel::Probe* probe = probe_for(channel, key);
  if (probe == nullptr) return 0;
  const auto found = probe->triggers.find(key.value);
  return found != probe->triggers.end() ? found->second.size() : 0;
}

void note_sides(const kh::Game& game, Trigger& trigger, Channel& channel) {
  std::optional<Mirror> mirror = Mirror::of(game, trigger.event);
  if (!mirror) return;
  const auto is_of_a_side = [&](const Match& match) { return mirror->swaps(match.field); };
  trigger.is_two_sided =
      mirror->swaps(trigger.self) || std::ranges::any_of(trigger.matches, is_of_a_side);
  if (trigger.is_two_sided) channel.mirror = std::move(mirror);
}

}  // namespace

// Each goes under the key that has the fewest so far, which soon shuns one that many share.
void index_triggers(const kh::Game& game, Program& program) {
  std::map<kh_id, std::size_t> counts;
  for (const Trigger& trigger : program.triggers) ++counts[trigger.event.id()];
  for (std::uint32_t index = 0; index < program.triggers.size(); ++index) {
    Trigger& trigger = program.triggers[index];
    Channel& channel = program.channels[trigger.event.id()];
    note_sides(game, trigger, channel);
    separate_constants(trigger);
    const Rule& rule = program.rules[trigger.rule];
    trigger.its_rule = &rule;
    trigger.is_direct =
        trigger.author == 0 && trigger.self == nullptr && rule.scope.on.empty() && !rule.callback;
    const std::vector<IndexKey> keys =
        possible_keys(trigger, program.rules[trigger.rule].scope, counts[trigger.event.id()]);
    if (keys.empty()) {
      channel.unkeyed.push_back({trigger.rule, false, index});
      continue;
    }
    const IndexKey best = std::ranges::min(
        keys, {}, [&](const IndexKey& key) { return company_under(channel, key); });
    Channel::Probe* probe = probe_for(channel, best);
    if (probe == nullptr) {
      probe = &channel.probes.emplace_back(Channel::Probe{best.field, best.by, {}});
    }
    probe->triggers[best.value].push_back(index);
  }
  for (auto& [event, channel] : program.channels) std::ranges::sort(channel.unkeyed);
}

}  // namespace kits::game_engine
