#pragma once

#include <kithost/host/simulation.hpp>

#include <string>

namespace kithost::cli {

/// Text as it is, and anything else as JSON.
std::string plain(const Value& value);

/// The event's `narrate` line with its fields and paths filled in. Empty when it has none.
std::string narrate(const Event& event, Simulation& simulation);

}  // namespace kithost::cli
