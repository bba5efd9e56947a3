#include "manifest/assistance.hpp"

#include <fmt/format.h>

#include "manifest/shows.hpp"
#include "manifest/spelling.hpp"

namespace kithost {
namespace {

void check_prompt(const Member& prompt, Diagnostics& diagnostics) {
  check_name(prompt.key, "a prompt", "", prompt.key_location, diagnostics);
  const Value& args = prompt.value["args"];
  std::vector<std::string> names;
  for (const Member& argument : args.members()) {
    check_name(argument.key, "an argument", "", argument.key_location, diagnostics);
    names.push_back(argument.key);
  }
  const Value& text = prompt.value["text"];
  std::string_view rest = text.as_text();
  for (auto open = rest.find("${"); open != std::string_view::npos; open = rest.find("${")) {
    rest.remove_prefix(open + 2);
    const std::string_view name = rest.substr(0, rest.find('}'));
    if (name.size() == rest.size()) {
      return diagnostics.error("bad-value", text.location,
                               R"(this text has a "${" with no "}" after it)",
                               "write an argument as ${name}");
    }
    if (args.find(name) != nullptr) continue;
    diagnostics.error("unknown-field", text.location,
                      fmt::format("{} has no argument {}", prompt.key, quoted(name)),
                      suggest(name, names));
  }
}

}  // namespace

void check_assistance(const Manifest& manifest, Diagnostics& diagnostics) {
  for (const Member& prompt : manifest.source["prompts"].members())
    check_prompt(prompt, diagnostics);
  for (const Member& resource : manifest.source["resources"].members()) {
    check_name(resource.key, "a resource", "", resource.key_location, diagnostics);
    check_query(manifest, resource.value["query"], false, diagnostics);
  }
}

}  // namespace kithost
