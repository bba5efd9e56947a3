#pragma once

#include "../rules/compiler.hpp"
#include "message.hpp"

namespace kits::game_engine {

/// Warns of a plural that cannot be read, or that lacks a form which its language needs.
void check_plurals(const kh::Game& game, const Node& where, const Message& message,
                   const Texts::Language* language);

/// Has the host warn of each {input:NAME} that names no action or axis.
void mention_controls(const kh::Game& game, const Node& text);

/// Whether what follows a placeholder's bar, if anything, is a way to show a value.
bool has_known_format(const MessagePart& part);
constexpr const char* format_hint =
    "after the bar write `plain`, `0`, `0.00`, `time`, or a key with a * in it, as in seasons.*";

/// Checks content/text/ as a whole. It comes after every use of a text has been checked.
void check_translations(Compilation& shared);

}  // namespace kits::game_engine
