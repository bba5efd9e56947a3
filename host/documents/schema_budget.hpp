#pragma once

#include <cstddef>
#include <string>

#include "documents/schema_node.hpp"

namespace kithost::documents {

/// Thrown by a Budget, and never seen outside.
struct Overrun {
  std::string limit;  ///< Its value and unit.
};

/// One for each node, and one for each 64 bytes of text.
std::size_t weight_of(const Value& value);

/// Bounds the time and the stack that one use of a schema takes. A few lines of `$ref` and `anyOf`
/// can ask for any amount of either.
class Budget {
 public:
  Budget(const Schema::Compiled& schema, const Value& value);

  void spend(std::uint64_t steps);

  /// Holds one level of recursion while it lives.
  class Level {
   public:
    explicit Level(Budget& budget);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --budget_.depth_; }

   private:
    Budget& budget_;
  };

 private:
  std::uint64_t allowed_;
  std::uint64_t spent_ = 0;
  std::size_t depth_ = 0;
};

/// The schemas that hold whenever `node` does, through `$ref` and `allOf`. It comes first itself.
SchemaNodes conjuncts_of(const SchemaNode& node, Budget& budget);

/// These schemas, and every one that may look at the same value as they do.
SchemaNodes relatives_of(const SchemaNodes& nodes, Budget& budget);

}  // namespace kithost::documents
