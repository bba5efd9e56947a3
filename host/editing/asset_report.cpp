#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>

#include "documents/accents.hpp"
#include "documents/unicode.hpp"
#include "editing/image_files.hpp"
#include "editing/scene_reports.hpp"
#include "platform/files.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  std::string_view name;
  std::string_view signature;  ///< A question mark is any byte.

  [[nodiscard]] bool begins(std::string_view head) const {
    return std::ranges::equal(
        signature, head.substr(0, signature.size()),
        [](char wanted, char found) { return wanted == '?' || wanted == found; });
  }
};

constexpr std::array<Format, 11> formats = {{{".png", "PNG", "\x89PNG\r\n\x1A\n"},
                                             {".jpg", "JPEG", "\xFF\xD8\xFF"},
                                             {".jpeg", "JPEG", "\xFF\xD8\xFF"},
                                             {".ogg", "Ogg", "OggS"},
                                             {".oga", "Ogg", "OggS"},
                                             {".ogv", "Ogg", "OggS"},
                                             {".opus", "Ogg", "OggS"},
                                             {".wav", "WAV", "RIFF????WAVE"},
                                             {".wav", "WAV", "RIFX????WAVE"},
                                             {".wav", "WAV", "RF64????WAVE"},
                                             {".webm", "WebM", "\x1A\x45\xDF\xA3"}}};

struct Finding {
  std::int64_t bytes = 0;
  std::string fault;
  std::string hint;
};

Finding judge(const fs::path& path, std::int64_t bytes, std::string_view head) {
  if (const auto fault = find_missing_data(head)) return {bytes, fault->what, fault->hint};
  const std::string extension = documents::ascii_lower(path.extension().string());
  const auto* named = std::ranges::find(formats, extension, &Format::extension);
  const auto* found =
      std::ranges::find_if(formats, [&](const Format& each) { return each.begins(head); });
  if (named == formats.end() || (found != formats.end() && found->name == named->name)) {
    return {bytes, {}, {}};
  }
  if (found == formats.end()) {
    return {bytes, fmt::format("does not begin as {} files do", named->name),
            fmt::format("export it again as {}", named->name)};
  }
  return {bytes, fmt::format("is {}, not {}", found->name, named->name),
          fmt::format("end its name with {}, or convert it", found->extension)};
}

Finding examine(const fs::path& path) {
  const auto unreadable = [](const std::string& why) {
    return Finding{0, "cannot be read: " + why, "put a readable file in its place"};
  };
  // Without O_NONBLOCK, a pipe in an asset's place would wait for ever.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0) {
    return unreadable(system_error_text());
  }
  if (!S_ISREG(status.st_mode)) return unreadable("it is not an ordinary file");
  std::array<char, 64> head{};
  const ssize_t count = ::read(file.number(), head.data(), head.size());
  if (count < 0) return unreadable(system_error_text());
  return judge(path, status.st_size, {head.data(), static_cast<std::size_t>(count)});
}

/// Examines and reports each file once, however many scenes use it.
class Examiner {
 public:
  Examiner(const Project& project, Diagnostics& diagnostics)
      : project_(project), diagnostics_(diagnostics) {}

  [[nodiscard]] bool has_seen(const std::string& file) const { return seen_.contains(file); }

  const Value& entry(const std::string& file, Severity severity) {
    if (const auto known = seen_.find(file); known != seen_.end()) return known->second;
    const Finding found = examine(project_.asset_path(file));
    if (!found.fault.empty()) {
      diagnostics_.add({severity, "bad-asset", "this asset " + found.fault,
                        Location::of_path(project_.asset_path(file).string()), found.hint});
    }
    return seen_[file] = Value::map({{"file", file},
                                     {"bytes", found.bytes},
                                     {"fault", found.fault.empty() ? Value() : found.fault}});
  }

 private:
  const Project& project_;
  Diagnostics& diagnostics_;
  std::map<std::string, Value> seen_;
};

}  // namespace

Value asset_report(const Game& game, const std::optional<std::string>& scene,
                   Diagnostics& diagnostics) {
  const Value flow = scene_report(game, {});
  Examiner examiner(project_of(game), diagnostics);
  Value scenes = Value::list();
  for (const Value& each : scene ? std::span(&scene_in(flow, *scene), 1) : flow["scenes"].items()) {
    Value assets = Value::list();
    std::int64_t bytes = 0;
    for (const Value& file : each["assets"].items()) {
      const Value& entry = examiner.entry(std::string(file.as_text()), Severity::error);
      bytes += assets.push_back(entry)["bytes"].as_integer();
    }
    scenes.push_back(Value::map({{"id", each["id"]}, {"bytes", bytes}, {"assets", assets}}));
  }
  Value report = Value::map({{"scenes", scenes}});
  if (scene) return report;

  if (const std::string& icon = project_of(game).icon; !icon.empty())
    examiner.entry(icon, Severity::error);
  std::set<std::string> read_by_kits;
  for (const auto& [key, file] : project_of(game).files)
    read_by_kits.insert(compose_accents(file->path));
  Value& unused = report.set("unused", Value::list());
  for (const auto& [id, files] : project_of(game).assets) {
    for (const std::string& file : files) {
      if (read_by_kits.contains(compose_accents(project_of(game).asset_path(file).string())))
        continue;
      if (!examiner.has_seen(file)) unused.push_back(examiner.entry(file, Severity::warning));
    }
  }
  return report;
}

}  // namespace kithost
