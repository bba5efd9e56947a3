#pragma once

#include <string>

#include "authoring/confinement.hpp"

namespace kithost::cli {

/// Opens the user's browser once, if there is a desktop. It must be made before the game is opened,
/// since a confined process can start no program itself.
class Browser {
 public:
  Browser(Confinement& confinement, bool is_wanted);

  /// Whether a browser was started.
  bool open(const std::string& url);

 private:
  bool may_open_;
  Errand start_;
};

}  // namespace kithost::cli
