#include "xml.hpp"

#include <expat.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>

#include "../src/text.hpp"

namespace kits::grid {
namespace {

class XmlTreeBuilder {
 public:
  XmlTreeBuilder(const kh::Game& game, const kh::File& file)
      : game_(game),
        file_(file),
        start_(std::min(file.text.find_first_not_of(" \t\n"), file.text.size())),
        // The host has made the text UTF-8, whatever its declaration says.
        parser_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
  }

  std::optional<XmlElement> build() {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), relay<&XmlTreeBuilder::begin>,
                          relay<&XmlTreeBuilder::end>);
    XML_SetCharacterDataHandler(parser_.get(), relay<&XmlTreeBuilder::add_text>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), relay<&XmlTreeBuilder::check_doctype>);
    const std::string_view text = file_.text.substr(start_);
    const XML_Status status =
        XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), XML_TRUE);
    if (thrown_) std::rethrow_exception(thrown_);
    if (is_stopped_) return std::nullopt;
    if (status == XML_STATUS_OK) return std::move(root_);
    const std::string reason = XML_ErrorString(XML_GetErrorCode(parser_.get()));
    game_.error(game_.locate(file_, offset()), "syntax",
                kh::format("this is not well-formed XML: {}", reason),
                open_.empty()
                    ? ""
                    : kh::format("this is within the element {}", in_quotes(open_.back().tag)));
    return std::nullopt;
  }

 private:
  /// An exception is carried round Expat's frames, which it must not cross.
  template <auto Handler, class... Args>
  static void relay(void* user, Args... args) noexcept {
    auto& self = *static_cast<XmlTreeBuilder*>(user);
    try {
      if (!self.is_stopped_) (self.*Handler)(args...);
    } catch (...) {
      self.thrown_ = std::current_exception();
      self.stop();
    }
  }

  void begin(const char* tag, const char** attributes) {
    constexpr std::size_t deepest = 128;
    constexpr std::size_t most = 2'000'000;
    if (open_.size() == deepest || ++count_ > most) {
      refuse(kh::codes::limit_exceeded, "a file may have 2,000,000 elements, 128 levels deep",
             "save tile layers as CSV or Base64, and nest less");
      return;
    }
    XmlElement& element = open_.emplace_back();
    element.tag = tag;
    element.offset = offset();
    element.length = XML_GetCurrentByteCount(parser_.get());
    for (; *attributes != nullptr; attributes += 2) {
      element.attributes.emplace_back(attributes[0], attributes[1]);
    }
  }

  void end(const char* /*tag*/) {
    XmlElement whole = std::move(open_.back());
    open_.pop_back();
    (open_.empty() ? root_ : open_.back().children.emplace_back()) = std::move(whole);
  }

  void add_text(const char* text, int length) { open_.back().text.append(text, length); }

  // Old files name a DTD, which is not fetched. One written out could define entities.
  void check_doctype(const char* /*name*/, const char* /*system*/, const char* /*id*/,
                     int has_declarations) {
    if (has_declarations == 0) return;
    refuse("syntax", "a DOCTYPE with declarations of its own is not read", "remove it");
  }

  void refuse(const char* code, const char* message, const char* hint) {
    game_.error(game_.locate(file_, offset()), code, message, hint);
    stop();
  }

  void stop() {
    is_stopped_ = true;
    XML_StopParser(parser_.get(), XML_FALSE);
  }

  [[nodiscard]] std::size_t offset() const {
    return start_ + std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0);
  }

  const kh::Game& game_;
  const kh::File& file_;
  std::size_t start_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::vector<XmlElement> open_;
  XmlElement root_;
  std::size_t count_ = 0;
  bool is_stopped_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

std::optional<XmlElement> parse_xml(const kh::Game& game, const kh::File& file) {
  return XmlTreeBuilder(game, file).build();
}

}  // namespace kits::grid
