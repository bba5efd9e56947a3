#include "platform/elf.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <optional>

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
bool read_symbols(std::string_view bytes, const Elf64_Ehdr& header, LibraryFacts& facts) {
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
      if (ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
      if (symbol.st_name >= texts.size()) return false;
      const std::string_view rest = texts.substr(symbol.st_name);
      auto& names = symbol.st_shndx == SHN_UNDEF ? facts.imports : facts.exports;
      names.emplace_back(rest.substr(0, rest.find('\0')));
    }
    return true;
  }
  return false;
}

std::optional<LoaderText::Kind> kind_of_entry(Elf64_Sxword tag) {
  switch (tag) {
    case DT_NEEDED:
    case DT_AUXILIARY:
    case DT_FILTER: return LoaderText::Kind::needed;
    case DT_SONAME: return LoaderText::Kind::own_name;
    case DT_RPATH:
    case DT_RUNPATH: return LoaderText::Kind::search_path;
    default: return std::nullopt;
  }
}

/// Where in the file the loader finds an address. Past the file's end when no segment has it.
std::uint64_t offset_of(const std::vector<Elf64_Phdr>& segments, std::uint64_t address) {
  for (const Elf64_Phdr& each : segments) {
    if (each.p_type == PT_LOAD && address >= each.p_vaddr && address - each.p_vaddr < each.p_filesz)
      return each.p_offset + (address - each.p_vaddr);
  }
  return std::string_view::npos;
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
  if (!segments_are_whole(bytes, header) || !read_symbols(bytes, header, facts)) {
    return {cut_short, {}};
  }
  return facts;
}

std::vector<LoaderText> read_loader_texts(std::string_view bytes) {
  if (!inspect_library(bytes).fault.empty()) return {};
  const auto header = item<Elf64_Ehdr>(bytes, 0, 0);
  std::vector<Elf64_Phdr> segments;
  std::vector<Elf64_Dyn> entries;
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    const Elf64_Phdr segment = segments.emplace_back(item<Elf64_Phdr>(bytes, header.e_phoff, i));
    if (segment.p_type != PT_DYNAMIC) continue;
    entries.clear();  // The loader takes the last.
    for (std::uint64_t e = 0; e < segment.p_filesz / sizeof(Elf64_Dyn); ++e) {
      if (entries.emplace_back(item<Elf64_Dyn>(bytes, segment.p_offset, e)).d_tag == DT_NULL) break;
    }
  }
  const auto table = std::ranges::find(entries, DT_STRTAB, &Elf64_Dyn::d_tag);
  if (table == entries.end()) return {};

  std::vector<LoaderText> texts;
  for (const Elf64_Dyn& entry : entries) {
    const auto kind = kind_of_entry(entry.d_tag);
    if (!kind) continue;
    const std::uint64_t start = offset_of(segments, table->d_un.d_ptr + entry.d_un.d_val);
    const std::size_t end = bytes.find('\0', start);
    if (end != std::string_view::npos)
      texts.push_back({*kind, start, std::string(bytes.substr(start, end - start))});
  }
  return texts;
}

}  // namespace kithost
