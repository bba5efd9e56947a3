#include <fmt/core.h>
#include <kithost/generator/identifiers.hpp>

#include <algorithm>

#include "authoring/host.hpp"
#include "documents/documents.hpp"
#include "folders/output_folder.hpp"
#include "folders/subcommands.hpp"
#include "manifest/discovery.hpp"
#include "platform/folders.hpp"
#include "yaml/yaml.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::pair<std::string_view, std::string>>;

/// In one pass, so that nothing is replaced in what was put in.
std::string filled_in(std::string_view text, const Words& words) {
  std::string result;
  while (!text.empty()) {
    const auto word =
        std::ranges::find_if(words, [&](const auto& each) { return text.starts_with(each.first); });
    result += word != words.end() ? std::string_view(word->second) : text.substr(0, 1);
    text.remove_prefix(word != words.end() ? word->first.size() : 1);
  }
  return result;
}

/// For the inside of a string literal, in which `special` characters take a backslash.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

// The templates are working kits with the id "my-kit", so that they can be built and linted as they
// are. Longer words come first.
Words words_for(const std::string& id, const std::string& language) {
  using namespace generator;
  const std::string joined = identifier(id + "_x");
  const std::string stem = joined.substr(0, joined.size() - 1);
  return {
      {"my_kit_state", identifier(id + "_state")},
      {"my_kit_", stem},
      {"MY_KIT_", upper_case(stem)},
      {"my_kit", identifier(id)},
      {"my-kit", id},
      {"KITHOST_WAS_HERE", escaped(own_prefix().string(), language == "rust" ? "\\\"" : "\\\"$;")}};
}

void check_id(const Invocation& invocation, const std::string& id) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_allowed = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_' || c == '.';
  };
  constexpr const char* hint = "choose another with --id, as in `--id tide-pools`";
  if (id.empty() || !is_letter(id[0]) || !std::ranges::all_of(id, is_allowed)) {
    throw Error("bad-name", {},
                fmt::format("{} cannot be a kit's id, which has letters, digits and \"-_.\", and "
                            "begins with a letter",
                            quoted(id)),
                hint);
  }
  Diagnostics unheard;
  if (is_litter(id) || parse_document(id, Syntax::yaml, {}, unheard) != Value(id)) {
    throw Error("bad-name", {},
                fmt::format("{} cannot be a kit's id, since {}", quoted(id),
                            is_litter(id) ? "its folder would look like litter"
                                          : "YAML does not read it as text"),
                hint);
  }
  const std::vector<fs::path> bundled = {invocation.host().kit_paths({}).back()};
  if (id == host_id || id == "world" || id == "self" ||
      KitIndex(disk_files(), bundled).contains(id))
    throw Error("duplicate-kit", {}, fmt::format("the id {} is taken", quoted(id)), hint);
}

}  // namespace

void new_kit(Invocation& invocation, const std::string& folder, const std::string& language,
             const std::string& given_id) {
  require_unused(folder);
  const std::string id = given_id.empty() ? name_of_folder(folder) : given_id;
  check_id(invocation, id);
  const Words words = words_for(id, language);

  OutputFolder output(folder);
  for (const std::string& part : {std::string("common"), language}) {
    const fs::path model = shared_part("templates/" + part);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(model)) {
      const fs::path file = entry.path().lexically_relative(model);
      std::error_code ignored;
      if (!entry.is_regular_file() || fs::exists(folder / file, ignored)) continue;
      output.write(filled_in(file.string(), words), filled_in(read_bytes(entry.path()), words));
    }
  }
  if (!read_manifest(*disk_files(), output.stage(), invocation.diagnostics)) return;
  output.commit();

  invocation.put("id", id);
  invocation.put("folder", folder);
  invocation.print(fmt::format("made the kit {} in {}", id, folder));
  invocation.print(fmt::format(
      "build and test it: cd {} && {}", shell_word(folder),
      language == "rust" ? "cargo test"
                         : "cmake -B build && cmake --build build && ctest --test-dir build"));
}

}  // namespace kithost::cli
