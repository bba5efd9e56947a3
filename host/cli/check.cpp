#include <fmt/core.h>

#include "subcommands.hpp"

namespace kithost::cli {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// The old version's own warnings are no news to anyone, so only its errors are shown.
void check_old_saves(Session& session, const Game& game, const std::string& old_game) {
  Diagnostics faults;
  const GamePtr old =
      session.host().open(old_game, {.kit_paths = session.kit_paths()}, faults, &session.activity);
  if (!old) return session.diagnostics.append(faults);
  check_against(game, *old, session.diagnostics);
}

}  // namespace

void check(Session& session, const std::string& game, const std::string& old_game) {
  const GamePtr opened = session.open(game, false, Severity::error);
  if (opened && !old_game.empty()) check_old_saves(session, *opened, old_game);
  session.show_diagnostics();
  std::size_t errors = 0;
  for (const Diagnostic& each : session.diagnostics.all())
    errors += each.severity == Severity::error ? 1 : 0;
  const std::string faults =
      fmt::format("{}, {}", counted(errors, "error"),
                  counted(session.diagnostics.all().size() - errors, "warning"));
  if (!opened) return session.print(faults);

  const Project& project = project_of(*opened);
  std::size_t documents = 0;
  for (const Value& kind : project.documents) documents += kind.members().size();
  session.print(fmt::format("{} {}: {}, {}, {}", project.id, project.version.to_string(),
                            counted(project.catalog.manifests().size() - 1, "kit"),
                            counted(documents, "document"), faults));
}

}  // namespace kithost::cli
