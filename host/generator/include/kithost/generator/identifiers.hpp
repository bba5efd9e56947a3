#pragma once

#include <set>
#include <string>
#include <string_view>

#include "manifest/record_type.hpp"

/// How a manifest's names and values are spelled in C and C++.
namespace kithost::generator {

/// "door-opened" gives "DoorOpened".
std::string pascal_case(std::string_view name);
/// "door-opened" gives "door_opened". A keyword, or a name the SDK uses, gains a "_".
std::string identifier(std::string_view name);
/// As `identifier`, and also clear of the members that a kit's class inherits.
std::string method_name(std::string_view name);
/// As `pascal_case`, but a name that every header uses, such as "State", gains a "_".
std::string struct_name(std::string_view name);
std::string upper_case(std::string_view name);

/// The identifiers that are in use in one scope.
class Scope {
 public:
  /// `name`, with as many "_" after it as make it new here.
  std::string unique(std::string name);

 private:
  std::set<std::string> taken_;
};

std::string string_literal(std::string_view text);
/// A `kh_str` initialiser.
std::string str_literal(std::string_view text);
std::string name_literal(std::string_view text);
/// The default of a bool or a number.
std::string number_literal(const Field& field);
/// The C type of a bool or a number.
std::string_view number_type(kh_type type);
std::string_view kind_constant(kh_kind kind);

/// Text made safe for the inside of a comment of either style, on one line.
std::string comment_text(std::string_view text);

}  // namespace kithost::generator
