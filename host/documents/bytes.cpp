#include "documents/bytes.hpp"

#include "documents/documents.hpp"
#include "documents/limits.hpp"

namespace kithost {
namespace {

enum Tag : std::uint8_t {
  null_tag,
  false_tag,
  true_tag,
  integer_tag,
  real_tag,
  text_tag,
  list_tag,
  map_tag
};

}  // namespace

void ByteWriter::put_text(std::string_view text) {
  put_count(text.size());
  own_ += text;
}

void ByteWriter::put_value(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null: return put(null_tag);
    case Value::Kind::boolean: return put(value.as_bool() ? true_tag : false_tag);
    case Value::Kind::integer: put(integer_tag); return put(value.as_integer());
    case Value::Kind::real: put(real_tag); return put(value.as_real());
    case Value::Kind::text: put(text_tag); return put_text(value.as_text());
    case Value::Kind::list:
      put(list_tag);
      put_count(value.items().size());
      for (const Value& item : value.items()) put_value(item);
      return;
    case Value::Kind::map:
      put(map_tag);
      put_count(value.members().size());
      for (const Member& member : value.members()) {
        put_text(member.key);
        put_value(member.value);
      }
  }
}

void ByteWriter::put_copy(const void* bytes, std::size_t size) {
  if (size != 0) own_.append(static_cast<const char*>(bytes), size);
}

void ByteWriter::put_borrowed(const void* bytes, std::size_t size) {
  constexpr std::size_t worth_a_write = 16384;
  if (size < worth_a_write) return put_copy(bytes, size);
  loans_.push_back({own_.size(), {static_cast<const char*>(bytes), size}});
}

std::vector<std::string_view> ByteWriter::pieces() const {
  std::vector<std::string_view> pieces;
  const std::string_view own = own_;
  std::size_t done = 0;
  for (const Loan& loan : loans_) {
    pieces.push_back(own.substr(done, loan.position - done));
    pieces.push_back(loan.bytes);
    done = loan.position;
  }
  pieces.push_back(own.substr(done));
  return pieces;
}

std::string_view ByteReader::take(std::uint64_t count, std::size_t size) {
  if (count > rest_.size() / size) throw Damaged("it ends too soon");
  const std::string_view taken = rest_.substr(0, to_size(count * size));
  rest_.remove_prefix(taken.size());
  return taken;
}

std::uint32_t ByteReader::get_count(std::size_t smallest) {
  const auto count = get<std::uint32_t>();
  if (count > rest_.size() / smallest) throw Damaged("it ends too soon");
  return count;
}

std::string_view ByteReader::get_text() {
  const std::string_view text = take(get_count());
  if (!is_utf8(text)) throw Damaged("a text is not UTF-8");
  return text;
}

Value ByteReader::get_value(std::size_t depth) {
  if (depth > limits::document_depth + 1) throw Damaged("a value is too deep");
  switch (get<std::uint8_t>()) {
    case null_tag: return {};
    case false_tag: return false;
    case true_tag: return true;
    case integer_tag: return get<std::int64_t>();
    case real_tag: return get<double>();
    case text_tag: return get_text();
    case list_tag: {
      Value list = Value::list();
      for (std::uint32_t count = get_count(); count > 0; --count)
        list.push_back(get_value(depth + 1));
      return list;
    }
    case map_tag: {
      std::vector<Member> members;
      for (std::uint32_t position = 0, count = get_count(); position < count; ++position) {
        const std::string_view key = get_text();
        if (position > 0 && key <= members.back().key)
          throw Damaged("a map's keys are out of order");
        members.push_back({std::string(key), get_value(depth + 1), {}, position});
      }
      return Value::map_of(std::move(members));
    }
    default: throw Damaged("a value is of no known kind");
  }
}

void ByteReader::expect_end() const {
  if (!rest_.empty()) throw Damaged("it has bytes left over");
}

}  // namespace kithost
