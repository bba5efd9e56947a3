#include "support/sandbox.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "documents/documents.hpp"
#include "yaml/yaml.hpp"

namespace kithost {

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << to_json(value); }

namespace test {

namespace fs = std::filesystem;

namespace {

fs::path make_folder() {
  std::string pattern = (fs::temp_directory_path() / "kithost-test-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  return pattern;
}

std::string log_line(const LogRecord& record) {
  return record.tick ? fmt::format("{}@{}: {}", record.kit, *record.tick, record.message)
                     : fmt::format("{}: {}", record.kit, record.message);
}

}  // namespace

fs::path source_dir() { return KITHOST_SOURCE_DIR; }
fs::path bundled_kits() { return fs::path(KITHOST_BINARY_DIR) / "lib/kithost/kits"; }
fs::path fixture_kits() { return fs::path(KITHOST_BINARY_DIR) / "test-kits"; }

Value yaml(std::string_view text) {
  Diagnostics diagnostics;
  auto value = parse_document(text, Syntax::yaml, "test.yaml", diagnostics);
  if (!value) throw Error(diagnostics);
  return std::move(*value);
}

std::vector<std::string> codes_of(const Diagnostics& diagnostics) {
  std::vector<std::string> codes;
  for (const Diagnostic& diagnostic : diagnostics.all()) codes.push_back(diagnostic.code);
  return codes;
}

Diagnostics faults_of(const std::function<void()>& action) {
  try {
    action();
    return {};
  } catch (const Error& error) {
    return error.diagnostics();
  }
}

Sandbox::Sandbox(std::string_view kits)
    : folder_(make_folder()),
      host_({bundled_kits(), LogLevel::debug,
             [this](const LogRecord& record) { log.push_back(log_line(record)); }}) {
  set_kits(kits);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Sandbox::set_kits(std::string_view kits) const {
  write("game.yaml", fmt::format("id: sandbox\nversion: 1.0.0\nkits: {}\n", kits));
}

void Sandbox::write(const fs::path& path, std::string_view bytes) const {
  fs::create_directories((folder_ / path).parent_path());
  std::ofstream(folder_ / path, std::ios::binary) << bytes;
}

std::string Sandbox::read(const fs::path& path) const {
  std::ifstream file(folder_ / path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void Sandbox::install(const fs::path& kit, const std::string& name) const {
  const fs::path target = folder_ / "kits" / name;
  fs::remove_all(target);
  fs::create_directories(target);
  fs::copy(kit, target);
}

Diagnostics Sandbox::check() const {
  Diagnostics diagnostics;
  host_.open(folder_, {.kit_paths = {fixture_kits()}}, diagnostics);
  return diagnostics;
}

GamePtr Sandbox::open() const {
  Diagnostics diagnostics;
  GamePtr game = host_.open(folder_, {.kit_paths = {fixture_kits()}}, diagnostics);
  if (!game) throw Error(diagnostics);
  return game;
}

Session Sandbox::start(SessionOptions options) const { return Session(open(), std::move(options)); }

}  // namespace test
}  // namespace kithost
