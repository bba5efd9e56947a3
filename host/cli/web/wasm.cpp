#include "web/wasm.hpp"

#include "documents/bytes.hpp"

namespace kithost::cli {
namespace {

enum class WasmSection : std::uint8_t { custom = 0, imports = 2, exports = 7 };
enum class WasmKind : std::uint8_t { function, table, memory, global, tag };

std::uint32_t read_leb128(ByteReader& in) {
  std::uint32_t number = 0;
  for (int shift = 0; shift < 32; shift += 7) {
    const auto byte = in.get<std::uint8_t>();
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return number;
  }
  throw Damaged("a number is too long");
}

std::string_view read_run(ByteReader& in) { return in.take(read_leb128(in)); }

void skip_limits(ByteReader& in) {
  const bool has_maximum = (in.get<std::uint8_t>() & 1U) != 0;
  read_leb128(in);
  if (has_maximum) read_leb128(in);
}

void read_wasm_imports(ByteReader& in, WasmFacts& facts) {
  for (std::uint32_t left = read_leb128(in); left > 0; --left) {
    read_run(in);  // Its module. The loader goes by the name alone.
    facts.imports.emplace(read_run(in));
    const auto kind = static_cast<WasmKind>(in.get<std::uint8_t>());
    // A table's or a global's type, or a tag's attribute.
    if (kind != WasmKind::function && kind != WasmKind::memory) in.get<std::uint8_t>();
    if (kind == WasmKind::table || kind == WasmKind::memory) {
      skip_limits(in);
    } else {
      read_leb128(in);  // The index of its type, or whether a global may change.
    }
  }
}

void read_wasm_exports(ByteReader& in, WasmFacts& facts) {
  for (std::uint32_t left = read_leb128(in); left > 0; --left) {
    facts.exports.emplace(read_run(in));
    in.get<std::uint8_t>();
    read_leb128(in);
  }
}

}  // namespace

WasmFacts inspect_wasm(std::string_view bytes) {
  constexpr std::string_view magic("\0asm\1\0\0\0", 8);
  if (!bytes.starts_with(magic)) throw Damaged("it is not WebAssembly");
  WasmFacts facts;
  for (ByteReader in(bytes.substr(magic.size())); !in.rest().empty();) {
    const auto id = static_cast<WasmSection>(in.get<std::uint8_t>());
    ByteReader section(read_run(in));
    if (id == WasmSection::imports) read_wasm_imports(section, facts);
    if (id == WasmSection::exports) read_wasm_exports(section, facts);
    if (id == WasmSection::custom && read_run(section) == "kithost") facts.stamp = section.rest();
  }
  return facts;
}

}  // namespace kithost::cli
