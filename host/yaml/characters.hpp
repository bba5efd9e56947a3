#pragma once

namespace kithost::documents {

/// A NUL stands for the end of the text.
inline bool is_space(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\0';
}

inline bool is_flow_mark(char letter) {
  return letter == ',' || letter == '[' || letter == ']' || letter == '{' || letter == '}';
}

}  // namespace kithost::documents
