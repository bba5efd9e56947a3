#pragma once

#include "invocation.hpp"

namespace kithost::cli {

struct DocsOptions {
  std::optional<std::string> topic;
  std::optional<std::string> search;
};

void docs(Invocation& invocation, const DocsOptions& options);

}  // namespace kithost::cli
