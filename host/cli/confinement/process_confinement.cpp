#include "confinement/process_confinement.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "authoring/trust.hpp"
#include "confinement/broker.hpp"
#include "confinement/grants.hpp"
#include "confinement/system_calls.hpp"
#include "platform/folders.hpp"

namespace kithost::cli {

namespace fs = std::filesystem;

namespace {

constexpr const char* write_settings_task = "write-settings";

/// Every game's settings are in one folder, so the broker writes them.
class BrokeredSettings final : public Storage {
 public:
  BrokeredSettings(std::shared_ptr<Storage> folder, Confinement& confinement)
      : folder_(std::move(folder)), confinement_(confinement) {}

  [[nodiscard]] std::vector<Entry> list() const override { return folder_->list(); }
  [[nodiscard]] std::string read(const std::string& name) const override {
    return folder_->read(name);
  }
  void write(const std::string& name, std::string_view bytes, Time modified) override {
    if (!confinement_.ask(write_settings_task, {name, std::string(bytes)}))
      folder_->write(name, bytes, modified);
  }
  void remove(const std::string& name) override { folder_->remove(name); }
  [[nodiscard]] Time now() const override { return folder_->now(); }
  [[nodiscard]] std::string locate(const std::string& name) const override {
    return folder_->locate(name);
  }

 private:
  std::shared_ptr<Storage> folder_;
  Confinement& confinement_;
};

/// The first plugin that may not have the user's full rights, `loading` before the others. Empty
/// when there is none.
std::string find_plugin_to_confine(const Project& project, const Manifest& loading,
                                   const NativeCode& code) {
  if (trust_in(code) != Trust::unconfined) return loading.id;
  for (const Plugin& plugin : project.plugins->all) {
    if (plugin.is_loaded() && plugin.code && trust_in(*plugin.code) != Trust::unconfined)
      return plugin.id;
  }
  return {};
}

bool is_descriptor_of(int descriptor, const fs::path& path) {
  struct stat held{};
  struct stat named{};
  return ::fstat(descriptor, &held) == 0 && ::stat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

void delete_leftovers(const std::vector<fs::path>& folders, const std::vector<fs::path>& outputs) {
  std::error_code ignored;
  for (const fs::path& folder : folders) fs::remove_all(folder, ignored);  // It follows no link.
  for (const fs::path& file : outputs) {
    if (fs::is_empty(file, ignored)) fs::remove(file, ignored);
  }
}

}  // namespace

ProcessConfinement::ProcessConfinement() : inherited_(list_descriptors()) {}

ProcessConfinement::~ProcessConfinement() = default;

void ProcessConfinement::finish() { broker_.reset(); }

bool ProcessConfinement::admit(const Game& game, const Project& project, const Manifest& plugin,
                               const NativeCode& code, Diagnostics& diagnostics) {
  const std::scoped_lock lock(mutex_);
  const Location& location = plugin.source["library"].location;
  if (!is_confined()) {
    failure_.clear();
    const std::string needy = find_plugin_to_confine(project, plugin, code);
    if (needy.empty() || (needy != plugin.id && !running_free_.empty())) {
      running_free_ = plugin.id;
      return true;
    }
    if (!FileRules::are_supported() || !can_filter_system_calls()) {
      warn_of_full_rights(
          plugin, code, "this system lacks Landlock or seccomp (Linux 5.13 has both)", diagnostics);
      return true;
    }
    // That one may have opened files and connections, which this one could then use.
    if (!running_free_.empty()) {
      diagnostics.error("needs-restart", location,
                        fmt::format("{} cannot be confined now, because {} has run unconfined",
                                    plugin.id, running_free_),
                        "start the game again");
      return false;
    }
    try {
      confine(game, project);
      confined_for_ = needy;
    } catch (const Error& error) {
      failure_ = error.diagnostics().all().front().message;
    } catch (const std::system_error& error) {
      failure_ = error.what();
    }
  }
  if (!failure_.empty()) {
    diagnostics.error("confinement-failed", location,
                      fmt::format("{} cannot be confined: {}", plugin.id, failure_),
                      "`kithost docs confinement` says what confinement needs");
    return false;
  }
  if (trust_in(code) != Trust::unconfined) return true;
  diagnostics.warning(
      "confined-plugin", location,
      fmt::format("{} is trusted with --unconfined, but is confined together with {}", plugin.id,
                  confined_for_),
      fmt::format("all plugins share one process; start the game without {}, or trust it with "
                  "--unconfined too",
                  confined_for_));
  return true;
}

void ProcessConfinement::confine(const Game& game, const Project& project) {
  FileRules rules;
  allow_files(rules, game, project);
  const fs::path scratch = temporary_.emplace_back(make_temporary_folder("confined"));
  rules.allow(scratch, FileRight::scratch);
  const std::vector<fs::path> made = allow_streams(rules);
  offer_settings(rules, project.id);
  own_status_ = Descriptor(::open("/proc/self/status", O_PATH | O_CLOEXEC));
  rules.allow("/proc/self/status", FileRight::read);  // It tells the watchdog of a debugger.

#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check();  // Now, in place of the check at exit, which would need to trace.
#endif
  broker_ =
      std::make_unique<Broker>(tasks_, inherited_, [&] { delete_leftovers(temporary_, made); });
  ::setenv("TMPDIR", scratch.c_str(), 1);
  shut_inherited_descriptors();
  rules.enforce();
  filter_system_calls();
}

void ProcessConfinement::allow_files(FileRules& rules, const Game& game, const Project& project) {
  ReadGrants grants(rules);
  grants.add_opening(game, project);
  for (const fs::path& folder : games_) grants.add_game(folder);
  for (const fs::path& file : readable_) rules.allow(file, FileRight::read);
  std::erase_if(temporary_, [](const fs::path& folder) { return !is_folder(folder); });
  for (const fs::path& folder : temporary_) grants.add(folder);
  if (!find_saves_) return;

  const fs::path saves = find_saves_(project);
  if (grants.could_hold_code(saves)) {
    throw Error("unsafe-path", {},
                fmt::format("it could write to the saves folder {}, where a later run might look "
                            "for code, content or trust",
                            quoted(saves.string())));
  }
  std::error_code ignored;  // The first save reports it.
  fs::create_directories(saves, ignored);
  rules.allow(saves, FileRight::write);
}

// A rule needs a file that exists. Whoever comes to write the stream reports any fault.
std::vector<fs::path> ProcessConfinement::allow_streams(FileRules& rules) {
  std::vector<fs::path> made;
  for (const auto& [file, check] : streams_) {
    try {
      check();
    } catch (const Error&) {
      continue;
    }
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    if (!fs::exists(file, ignored) &&
        Descriptor(::open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)).is_open()) {
      made.push_back(fs::canonical(file, ignored));
    }
    rules.allow(file, FileRight::write);
  }
  return made;
}

void ProcessConfinement::offer_settings(FileRules& rules, const std::string& game_id) {
  const fs::path folder = settings_folder();
  if (folder.empty()) return;
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  rules.allow(folder, FileRight::read);
  tasks_[write_settings_task] = [folder,
                                 own = escape_file_name(game_id) + "."](const Words& words) {
    const std::string& name = words.at(0);
    if (!name.starts_with(own) || !name.ends_with(".json") ||
        name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      throw Error("unwritable-file", Location::of_path((folder / name).string()),
                  "a confined process may write only its own game's settings");
    }
    const std::shared_ptr<Storage> settings = make_folder_storage(folder);
    settings->write(name, words.at(1), settings->now());
  };
}

// Landlock judges a file only as it is opened. Each number stays taken, so that whoever holds it
// cannot come to write to a later file. One that was named, as in /dev/fd/3, is left alone.
void ProcessConfinement::shut_inherited_descriptors() const {
  const Descriptor nothing(::open("/dev/null", O_RDWR | O_CLOEXEC));
  std::vector<int> descriptors = inherited_;
  descriptors.push_back(STDIN_FILENO);
  for (const int descriptor : descriptors) {
    const auto names_it = [&](const fs::path& path) { return is_descriptor_of(descriptor, path); };
    if (std::ranges::any_of(readable_, names_it)) continue;
    if (::dup2(nothing.number(), descriptor) < 0) ::close(descriptor);
  }
}

std::shared_ptr<Storage> ProcessConfinement::open_settings() {
  std::shared_ptr<Storage> folder = Confinement::open_settings();
  return folder ? std::make_shared<BrokeredSettings>(std::move(folder), *this) : nullptr;
}

void ProcessConfinement::allow_game(const fs::path& folder) {
  if (std::ranges::count(games_, folder) == 0) games_.push_back(folder);
}

void ProcessConfinement::allow_temporary(const fs::path& folder) {
  std::erase_if(temporary_, [](const fs::path& each) { return !is_folder(each); });
  temporary_.push_back(folder);
}

void ProcessConfinement::allow_reading(const fs::path& file) {
  if (!file.empty() && !is_folder(file)) readable_.push_back(file);
}

void ProcessConfinement::allow_saves(std::function<fs::path(const Project&)> find) {
  find_saves_ = std::move(find);
}

void ProcessConfinement::allow_stream(const fs::path& file, std::function<void()> check) {
  if (file.empty() || is_folder(file)) return;
  allow_reading(file);  // So that it can say why a file of another kind is not replaced.
  streams_.push_back({file, std::move(check)});
}

bool ProcessConfinement::offer(const std::string& name, const Task& task) {
  return !is_confined() && tasks_.emplace(name, task).second;
}

void ProcessConfinement::withdraw(const std::string& name) { tasks_.erase(name); }

bool ProcessConfinement::ask(const std::string& name, const Words& words) {
  if (!is_confined() || !tasks_.contains(name)) return false;
  broker_->ask(name, words);
  return true;
}

}  // namespace kithost::cli
