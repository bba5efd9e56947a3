#include "site.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <kithost/gateway/percent.hpp>
#include <kithost/viewport/files.hpp>
#include <optional>

#include "documents/accents.hpp"
#include "project/named_files.hpp"

namespace kithost::gateway {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view asset_prefix = "/assets/";

constexpr auto media_types = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{".png", "image/png"},    {".jpg", "image/jpeg"},    {".jpeg", "image/jpeg"},
     {".gif", "image/gif"},    {".webp", "image/webp"},   {".avif", "image/avif"},
     {".bmp", "image/bmp"},    {".svg", "image/svg+xml"}, {".ogg", "audio/ogg"},
     {".oga", "audio/ogg"},    {".opus", "audio/ogg"},    {".wav", "audio/wav"},
     {".mp3", "audio/mpeg"},   {".flac", "audio/flac"},   {".m4a", "audio/mp4"},
     {".webm", "video/webm"},  {".mp4", "video/mp4"},     {".ogv", "video/ogg"},
     {".woff2", "font/woff2"}, {".woff", "font/woff"},    {".ttf", "font/ttf"},
     {".otf", "font/otf"}});

/// Empty for a file that is no image, sound, video or font.
std::string_view media_type_of(const fs::path& file) {
  std::string extension = file.extension().string();
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  for (const auto& [known, type] : media_types) {
    if (known == extension) return type;
  }
  return {};
}

std::optional<std::uint64_t> number_in(std::string_view text) {
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(number)
                                                                   : std::nullopt;
}

struct Span {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// None for a header to be ignored, as one with several ranges may be. Empty when past the end.
std::optional<Span> span_of(std::string_view range, std::uint64_t size) {
  constexpr std::string_view unit = "bytes=";
  const std::size_t dash = range.find('-');
  if (!range.starts_with(unit) || dash == std::string_view::npos) return std::nullopt;
  const auto first = number_in(range.substr(unit.size(), dash - unit.size()));
  const auto last = number_in(range.substr(dash + 1));
  if (dash == unit.size() && last) return Span{size - std::min(*last, size), size};
  if (!first || (last ? *last < *first : dash + 1 != range.size())) return std::nullopt;
  return Span{std::min(*first, size), last && *last < size ? *last + 1 : size};
}

HttpResponse page(const HttpRequest& request, std::string_view path) {
  for (const auto& file : viewport::files()) {
    if (file.path != (path == "/" ? "/index.html" : path)) continue;
    HttpResponse response{.body = std::string(file.bytes)};
    response.add("Content-Type", file.type);
    // Not every browser counts a WebSocket as 'self'.
    response.add("Content-Security-Policy",
                 fmt::format("default-src 'none'; script-src 'self'; style-src 'self'; "
                             "img-src 'self' data: blob:; media-src 'self' blob:; "
                             "connect-src 'self' ws://{0} wss://{0}; base-uri 'none'; "
                             "form-action 'none'; frame-ancestors 'none'",
                             request.host));
    return response;
  }
  return http_refusal(404, "there is no such page");
}

}  // namespace

Site::Site(const Project& project) {
  std::error_code ignored;
  for (const auto& [id, files] : project.assets) {
    for (const std::string& file : files) {
      if (!media_type_of(file).empty() && (file == id || !assets_.contains(id))) assets_[id] = file;
      if (file != id) continue;
      places_[file] = {fs::absolute(project.asset_path(file), ignored),
                       fs::canonical(project.home_of_asset(file), ignored)};
    }
  }
  for (const auto& [name, path] : project.plugins->asset_sources) {
    if (media_type_of(name).empty()) continue;
    const Manifest* owner = find_owner(project, Location::of_path(path.string()));
    assets_[name] = name;
    places_[name] = {fs::absolute(path, ignored),
                     fs::canonical(owner != nullptr ? owner->folder : project.folder, ignored)};
  }
}

HttpResponse Site::respond(const HttpRequest& request) const {
  if (request.method != "GET" && request.method != "HEAD") {
    HttpResponse response = http_refusal(405, "only GET and HEAD are answered");
    response.add("Allow", "GET, HEAD");
    return response;
  }
  const std::string_view path = request.target.substr(0, request.target.find('?'));
  if (!path.starts_with(asset_prefix)) return page(request, path);
  const auto found =
      assets_.find(compose_accents(percent_decoded(path.substr(asset_prefix.size()))));
  if (found != assets_.end()) return asset(request, found->second);
  return http_refusal(404, "the game has no such image, sound, video or font");
}

HttpResponse Site::asset(const HttpRequest& request, const std::string& file) const {
  std::error_code error;
  const auto& [path, home] = places_.at(file);
  const fs::path real = fs::canonical(path, error);
  if (error) return http_refusal(404, "this asset's file has gone");
  const bool is_inside = !home.empty() && std::ranges::mismatch(home, real).in1 == home.end();
  if (!is_inside || media_type_of(real).empty())
    return http_refusal(403, "this asset is a link to something that is no asset of the game");

  // Without O_NONBLOCK, a pipe in an asset's place would wait for ever.
  const int descriptor = ::open(real.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
  HttpResponse response;
  if (descriptor >= 0) response.file.reset(::fdopen(descriptor, "rb"));
  if (descriptor >= 0 && !response.file) ::close(descriptor);
  struct stat status{};
  if (!response.file || ::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
    return http_refusal(404, "this asset's file cannot be read");

  const auto size = static_cast<std::uint64_t>(status.st_size);
  const std::string tag = fmt::format(R"("{:x}-{:x}-{:x}-{:x}")", status.st_ino, size,
                                      status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  response.add("ETag", tag);
  if (request.if_none_match.find(tag) != std::string_view::npos) {
    response.status = 304;
    return response;
  }
  response.add("Content-Type", media_type_of(path));
  response.add("Accept-Ranges", "bytes");
  // An SVG file that is opened by itself could else run a script as the page.
  response.add("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox");
  response.file_bytes = size;

  const std::optional<Span> span = span_of(request.range, size);
  if (!span || (!request.if_range.empty() && request.if_range != tag)) return response;
  if (span->begin == span->end ||
      ::fseeko(response.file.get(), static_cast<off_t>(span->begin), SEEK_SET) != 0) {
    response = http_refusal(416, "this range is not in the file");
    response.add("Content-Range", fmt::format("bytes */{}", size));
    return response;
  }
  response.status = 206;
  response.file_bytes = span->end - span->begin;
  response.add("Content-Range", fmt::format("bytes {}-{}/{}", span->begin, span->end - 1, size));
  return response;
}

}  // namespace kithost::gateway
