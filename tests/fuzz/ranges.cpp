// The input is a version, a newline and a range.

#include "manifest/semver.hpp"
#include "support.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kithost;
  const std::string_view text = fuzz::text_of(data, size);
  const std::size_t end = text.find('\n');
  const auto version = Version::parse(text.substr(0, end));
  const std::string range_text(text.substr(end + 1));
  const auto range = VersionRange::parse(range_text);
  if (!version) return 0;

  const std::string written = version->to_string();
  fuzz::require(Version::parse(written) == version, "a version survives being written");
  for (const char* prefix : {"", "=", ">=", "<="}) {
    const auto own = VersionRange::parse(prefix + written);
    fuzz::require(!own || own->contains(*version), "a version is within its own bounds");
  }
  if (range && range->contains(*version) && version->prerelease.empty()) {
    const auto wider = VersionRange::parse(range_text + " || 0.0.1");
    fuzz::require(wider && wider->contains(*version), "an alternative only adds");
  }
  return 0;
}
