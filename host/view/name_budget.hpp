#pragma once

#include <map>
#include <set>
#include <string>

#include "manifest/manifest.hpp"

namespace kithost {

/// A world keeps the text of every name for good, so each sender may make up only so many.
class NameBudget {
 public:
  /// Charges the sender for the new names in checked arguments. False if it cannot afford them.
  bool admit(const std::string& sender, const Declaration& verb, const Value& args);

 private:
  std::set<std::string, std::less<>> known_;
  std::map<std::string, std::size_t> spent_;
};

}  // namespace kithost
