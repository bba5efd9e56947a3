#include <fmt/core.h>

#include "built_in_messages.hpp"
#include "editing/image_checks.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// The old version's own warnings are no news to anyone, so only its errors are shown.
void check_old_saves(Invocation& invocation, const Game& game, const std::string& old_game) {
  Diagnostics faults;
  const GamePtr old = invocation.host().open(old_game, {.kit_paths = invocation.kit_paths()},
                                             faults, &invocation.crash_context);
  if (!old) return invocation.diagnostics.append(faults);
  check_against(game, *old, invocation.diagnostics);
}

}  // namespace

void check(Invocation& invocation, const std::string& game, const std::string& old_game) {
  for (const std::string& each : {game, old_game}) {
    if (!each.empty())
      invocation.confinement().allow_game(disk_files()->folder_meant(each, "game"));
  }
  const GamePtr opened = invocation.open(game, false, Severity::error);
  if (opened) check_built_in_keys(project_of(*opened), invocation.diagnostics);
  if (opened && !old_game.empty()) check_old_saves(invocation, *opened, old_game);
  if (opened) check_images(opened, invocation.diagnostics, &invocation.crash_context);
  invocation.show_diagnostics();
  std::size_t errors = 0;
  for (const Diagnostic& each : invocation.diagnostics.all())
    errors += each.severity == Severity::error ? 1 : 0;
  const std::string faults =
      fmt::format("{}, {}", counted(errors, "error"),
                  counted(invocation.diagnostics.all().size() - errors, "warning"));
  if (!opened) return invocation.print(faults);

  const Project& project = project_of(*opened);
  std::size_t documents = 0;
  for (const Value& kind : project.documents) documents += kind.members().size();
  invocation.print(fmt::format("{} {}: {}, {}, {}", project.id, project.version.to_string(),
                               counted(project.catalog.manifests().size() - 1, "kit"),
                               counted(documents, "document"), faults));
}

}  // namespace kithost::cli
