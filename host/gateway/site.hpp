#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "http.hpp"
#include "project/project.hpp"

namespace kithost::gateway {

/// The files that may be fetched: the page, and a game's assets. It never changes once made.
class Site {
 public:
  explicit Site(const Project& project);

  [[nodiscard]] HttpResponse respond(const HttpRequest& request) const;

 private:
  [[nodiscard]] HttpResponse asset(const HttpRequest& request, const std::string& file) const;

  /// By file, where it lies, and the game's or plugin's folder that no link may lead out of.
  std::map<std::string, std::pair<std::filesystem::path, std::filesystem::path>> places_;
  /// By id, a file under content/assets/. A request's path is only ever a key here.
  std::map<std::string, std::string, std::less<>> assets_;
};

}  // namespace kithost::gateway
