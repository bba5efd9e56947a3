#include "authoring/confinement.hpp"

#include <fmt/core.h>

#include "authoring/trust.hpp"
#include "platform/folders.hpp"

namespace kithost {

bool Confinement::admit(const Game& /*game*/, const Project& /*project*/, const Manifest& plugin,
                        const NativeCode& code, Diagnostics& diagnostics) {
  warn_of_full_rights(plugin, code, "only the kithost command can confine a plugin", diagnostics);
  return true;
}

std::shared_ptr<Storage> Confinement::open_settings() {
  const std::filesystem::path folder = settings_folder();
  return folder.empty() ? nullptr : make_folder_storage(folder);
}

void Confinement::warn_of_full_rights(const Manifest& plugin, const NativeCode& code,
                                      std::string_view reason, Diagnostics& diagnostics) {
  if (trust_in(code) == Trust::unconfined) return;
  diagnostics.warning(
      "unconfined-plugin", plugin.source["library"].location,
      fmt::format("{} runs with your full rights, because {}", plugin.id, reason),
      fmt::format("it can read, change or send any of your files; to accept that, run `{} "
                  "--unconfined`",
                  trust_command("GAME", plugin.id)));
}

std::filesystem::path settings_folder() {
  const std::filesystem::path folder = user_folder();
  return folder.empty() ? folder : folder / "settings";
}

}  // namespace kithost
