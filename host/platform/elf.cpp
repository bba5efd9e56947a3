#include "platform/elf.hpp"

#include <elf.h>

#include <cstring>

namespace kithost {
namespace {

#if defined(__x86_64__)
constexpr Elf64_Half this_machine = EM_X86_64;
#elif defined(__aarch64__)
constexpr Elf64_Half this_machine = EM_AARCH64;
#else
#error "add this processor's ELF machine number"
#endif

constexpr const char* cut_short = "is cut short or damaged";

bool holds(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  return offset <= bytes.size() && size <= bytes.size() - offset;
}

template <class T>
T item(std::string_view bytes, std::uint64_t offset, std::uint64_t index) {
  T value;
  std::memcpy(&value, bytes.data() + offset + index * sizeof(T), sizeof value);
  return value;
}

bool segments_are_whole(std::string_view bytes, const Elf64_Ehdr& header) {
  if (header.e_phnum == 0 || !holds(bytes, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr))) {
    return false;
  }
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = item<Elf64_Phdr>(bytes, header.e_phoff, i);
    if (!holds(bytes, segment.p_offset, segment.p_filesz)) return false;
  }
  return true;
}

// The section table comes last in the file, so a half-written library lacks it.
bool read_exports(std::string_view bytes, const Elf64_Ehdr& header,
                  std::vector<std::string>& names) {
  if (!holds(bytes, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr))) return false;
  for (std::uint64_t i = 0; i < header.e_shnum; ++i) {
    const auto symbols = item<Elf64_Shdr>(bytes, header.e_shoff, i);
    if (symbols.sh_type != SHT_DYNSYM) continue;
    if (symbols.sh_link >= header.e_shnum || !holds(bytes, symbols.sh_offset, symbols.sh_size))
      break;
    const auto strings = item<Elf64_Shdr>(bytes, header.e_shoff, symbols.sh_link);
    if (!holds(bytes, strings.sh_offset, strings.sh_size)) break;
    const std::string_view texts = bytes.substr(strings.sh_offset, strings.sh_size);
    for (std::uint64_t s = 0; s < symbols.sh_size / sizeof(Elf64_Sym); ++s) {
      const auto symbol = item<Elf64_Sym>(bytes, symbols.sh_offset, s);
      if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
      if (symbol.st_name >= texts.size()) return false;
      const std::string_view rest = texts.substr(symbol.st_name);
      names.emplace_back(rest.substr(0, rest.find('\0')));
    }
    return true;
  }
  return false;
}

}  // namespace

LibraryFacts inspect_library(std::string_view bytes) {
  const std::string_view magic(ELFMAG, SELFMAG);
  if (!magic.starts_with(bytes.substr(0, SELFMAG))) return {"is not a Linux shared library", {}};
  if (bytes.size() < sizeof(Elf64_Ehdr)) return {cut_short, {}};
  const auto header = item<Elf64_Ehdr>(bytes, 0, 0);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != this_machine) {
    return {"was built for another kind of processor", {}};
  }
  if (header.e_type != ET_DYN) return {"is not a shared library", {}};
  LibraryFacts facts;
  if (!segments_are_whole(bytes, header) || !read_exports(bytes, header, facts.exports)) {
    return {cut_short, {}};
  }
  return facts;
}

}  // namespace kithost
