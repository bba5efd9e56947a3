#pragma once

#include "invocation.hpp"

namespace kithost::cli {

struct McpOptions {
  std::string game;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> ws_port;
  std::vector<std::string> tools;
  bool inspect = false;
  bool read_only = false;
};

void serve_mcp(Invocation& invocation, const McpOptions& options);

}  // namespace kithost::cli
