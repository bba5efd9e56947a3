#pragma once

#include <map>
#include <set>

#include "../src/limits.hpp"
#include "../src/text.hpp"
#include "../src/traits.hpp"
#include "xml.hpp"

namespace kits::grid {

/// A map, tileset or template, in either syntax.
struct TiledFile {
  const kh::Game* game = nullptr;
  kh::File file;
  std::optional<XmlElement> xml;
  kh::Node json;
  mutable std::set<std::string> unread;  ///< What has had its warning.
};

struct Property {
  kh::Node value;
  std::size_t bytes = 0;  ///< About what a copy of it takes.
};

/// By name. The names point into their file.
using Properties = std::map<std::string_view, Property>;

struct TiledImage {
  std::string_view source;
  kh::Node place;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::string_view transparent;
};

struct Outline {
  std::string_view shape;  ///< Empty for a rectangle.
  std::vector<double> points;
  std::string_view text;
  kh::Node text_style;
};

/// An XML element or a JSON object. All that the two syntaxes say differently is here, so that the
/// rest of the reader is written once. A value that does not fit is reported, and reads as absent.
class Element {
 public:
  explicit Element(const TiledFile& file)
      : Element(&file, file.xml ? &*file.xml : nullptr, file.json) {}

  [[nodiscard]] const kh::Game& game() const { return *file_->game; }
  /// Its file's, from content/.
  [[nodiscard]] std::string_view path() const { return file_->file.path; }
  [[nodiscard]] bool exists() const { return xml_ != nullptr || json_.is_map(); }
  /// What it is, in TMX's words: "map", "layer", "objectgroup" and so on.
  [[nodiscard]] std::string_view tag() const;
  /// Where it is written, or one of its attributes.
  [[nodiscard]] kh::Node place(std::string_view key = {}) const;

  [[nodiscard]] bool has(std::string_view key) const;
  /// Reports each that it lacks, and then throws `Unreadable`.
  void require(std::initializer_list<std::string_view> keys) const;
  [[nodiscard]] std::string_view text(std::string_view key) const;
  /// The text with its place, for others' diagnostics.
  [[nodiscard]] kh::Node located(std::string_view key) const;
  /// A tile's or an object's, which Tiled 1.9 alone calls "class". Null if it has none.
  [[nodiscard]] kh::Node class_name() const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
  [[nodiscard]] double real(std::string_view key, double fallback) const;
  /// Throws `Unreadable` for one that does not fit, since sizes and ids follow from it.
  [[nodiscard]] std::int64_t integer(std::string_view key, std::int64_t lowest,
                                     std::int64_t highest, std::int64_t fallback = 0) const;
  /// One of these words. It is empty for the first, which is the default, and for an unknown one.
  [[nodiscard]] std::string_view choice(std::string_view key,
                                        std::initializer_list<std::string_view> words) const;
  /// As CSS writes it. It is empty when there is none.
  [[nodiscard]] std::string color(std::string_view key) const;
  /// A size or an offset in an image.
  [[nodiscard]] std::int32_t pixels(std::string_view key, std::int32_t fallback = 0) const;

  [[nodiscard]] Element child(std::string_view name) const;
  [[nodiscard]] std::vector<Element> children(std::string_view xml_tag,
                                              std::string_view json_key) const;
  [[nodiscard]] std::vector<Element> layers() const;
  [[nodiscard]] std::vector<Element> frames() const;
  [[nodiscard]] Properties properties() const;
  [[nodiscard]] std::optional<TiledImage> image() const;
  [[nodiscard]] std::optional<Outline> outline() const;

  /// Warns of each key that the importer does not know in such a part of a file, as "tileset".
  void warn_of_unread_keys(std::string_view part) const;
  /// Warns that `what` is not read, once in each file.
  void warn_unread(std::string_view key, const std::string& what, const std::string& hint) const;

  /// What holds a tile layer's encoding, and its cells or chunks.
  [[nodiscard]] Element data() const;
  [[nodiscard]] bool has_cells() const;
  /// The global tile ids of this data or chunk. Throws `Unreadable` unless there are that many.
  [[nodiscard]] std::vector<std::uint32_t> gids(const Element& format, std::int32_t width,
                                                std::int32_t height) const;

 private:
  Element(const TiledFile* file, const XmlElement* xml, const kh::Node& json)
      : file_(file), xml_(xml), json_(json) {}

  [[nodiscard]] const std::string* attribute(std::string_view key) const;
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  void misfit(std::string_view key, const std::string& wanted) const;
  [[nodiscard]] kh::Node property_value(bool is_member = false) const;
  [[nodiscard]] kh::Node class_value() const;
  [[nodiscard]] kh::Node member_value() const;
  [[nodiscard]] std::string file_value() const;
  [[nodiscard]] kh::Node text_style() const;
  [[nodiscard]] std::vector<double> points(std::string_view shape) const;

  const TiledFile* file_;
  const XmlElement* xml_;
  kh::Node json_;
};

/// The later wins.
void merge_into(Properties& properties, const Properties& later);
std::size_t bytes_in(const Properties& properties);
kh::Node as_document(const kh::Game& game, const Properties& properties);
/// The flags that they state.
Traits traits_in(const kh::Game& game, const Properties& properties);
/// What their `oneWay` states.
std::optional<bool> one_way_in(const kh::Game& game, const Properties& properties);

}  // namespace kits::grid
