#include "narration.hpp"

namespace kithost::cli {
namespace {

std::string fill(std::string_view name, const Event& event, Simulation& simulation) {
  if (const Value* field = event.data.find(name)) return plain(*field);
  try {
    return plain(simulation.get(name));
  } catch (const Error&) {
    return "?";
  }
}

}  // namespace

std::string plain(const Value& value) {
  return value.is_text() ? std::string(value.as_text()) : to_json(value);
}

std::string narrate(const Event& event, Simulation& simulation) {
  const Declaration* declaration =
      project_of(*simulation.game()).catalog.find(KH_KIND_EVENT, event.kit, event.name);
  std::string_view rest = declaration != nullptr ? declaration->narration : std::string_view();
  std::string line;
  // The manifest's checks leave no brace open.
  for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const auto close = rest.find('}', open);
    line += rest.substr(0, open);
    line += fill(rest.substr(open + 1, close - open - 1), event, simulation);
    rest.remove_prefix(close + 1);
  }
  return line.append(rest);
}

}  // namespace kithost::cli
