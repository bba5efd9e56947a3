#include "project/bundle_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "documents/bytes.hpp"
#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "store/digest.hpp"

namespace kithost {

namespace {

constexpr std::string_view index_signature = "KITHOST-BUNDLE\r\n";

std::string join_pieces(const ByteWriter& writer) {
  std::string bytes;
  for (const std::string_view piece : writer.pieces()) bytes += piece;
  return bytes;
}

// An index may come from a stranger, and must not lead a reader out of its own folder.
std::string get_inner_path(ByteReader& reader) {
  std::string text(reader.take(reader.get_count()));  // A file's name need not be UTF-8.
  const std::filesystem::path path(text);
  const auto is_plain = [](const std::filesystem::path& name) {
    return !name.empty() && name != ".." && name != ".";
  };
  if (path.empty() || path.has_root_path() || text.find('\0') != std::string::npos ||
      !std::ranges::all_of(path, is_plain)) {
    throw Damaged(fmt::format("the path {} leads out of its folder", quoted(text)));
  }
  return text;
}

BundleIndex read_index_body(ByteReader& reader) {
  BundleIndex index;
  for (std::uint32_t left = reader.get_count(); left > 0; --left) {
    BundleIndex::File& file = index.files[get_inner_path(reader)];
    file.document = reader.take(reader.get_count());
    file.text = reader.get_text();
  }
  for (std::uint32_t left = reader.get_count(); left > 0; --left) {
    BundleIndex::Import& import = index.imports.emplace_back();
    import.kind = reader.get_text();
    import.written = get_inner_path(reader);
    import.source = reader.get_value();
    import.result = reader.take(reader.get_count());
    for (std::uint32_t reads = reader.get_count(); reads > 0; --reads)
      import.reads.push_back(get_inner_path(reader));
  }
  reader.expect_end();
  return index;
}

class LocatedWriter {
 public:
  void put(const Value& value) {
    put(value.location);
    out.put(static_cast<std::uint8_t>(value.kind()));
    switch (value.kind()) {
      case Value::Kind::null: break;
      case Value::Kind::boolean: out.put<std::uint8_t>(value.as_bool() ? 1 : 0); break;
      case Value::Kind::integer: out.put(value.as_integer()); break;
      case Value::Kind::real: out.put(value.as_real()); break;
      case Value::Kind::text: out.put_text(value.as_text()); break;
      case Value::Kind::list:
        out.put_count(value.items().size());
        for (const Value& item : value.items()) put(item);
        break;
      case Value::Kind::map: put_map(value); break;
    }
  }

  ByteWriter out;
  std::vector<const SourceFile*> files;

 private:
  // In the order of the keys, so that reading needs no sort.
  void put_map(const Value& map) {
    const std::span<const Member> members = map.members();
    std::vector<std::size_t> positions(members.size());
    std::size_t next = 0;
    for (const Member* member : map.members_as_written())
      positions[static_cast<std::size_t>(member - members.data())] = next++;
    out.put_count(members.size());
    for (std::size_t index = 0; index < members.size(); ++index) {
      out.put_text(members[index].key);
      out.put_count(positions[index]);
      put(members[index].key_location);
      put(members[index].value);
    }
  }

  void put(const Location& location) {
    if (!location.file) return out.put_count(0);
    auto found = std::ranges::find(files, location.file.get());
    if (found == files.end()) found = files.insert(found, location.file.get());
    out.put_count(static_cast<std::size_t>(found - files.begin()) + 1);
    out.put(location.line);
    out.put(location.column);
  }
};

class LocatedReader {
 public:
  explicit LocatedReader(std::string_view bytes) : in(bytes) {}

  Value get(std::size_t depth) {
    if (depth > limits::document_depth + 1) throw Damaged("a document is nested too deeply");
    Location location = get_location();
    Value value = get_content(depth);
    value.location = std::move(location);
    return value;
  }

  ByteReader in;
  std::vector<std::shared_ptr<const SourceFile>> files;

 private:
  /// A damaged count must not claim much memory.
  static constexpr std::uint32_t most_reserved = 1024;

  Location get_location() {
    const auto number = in.get<std::uint32_t>();
    if (number > files.size()) throw Damaged("a value lies in a file that is not listed");
    if (number == 0) return {};
    return {files[number - 1], in.get<std::uint32_t>(), in.get<std::uint32_t>()};
  }

  Value get_content(std::size_t depth) {
    switch (static_cast<Value::Kind>(in.get<std::uint8_t>())) {
      case Value::Kind::null: return {};
      case Value::Kind::boolean: return in.get<std::uint8_t>() != 0;
      case Value::Kind::integer: return in.get<std::int64_t>();
      case Value::Kind::real: return in.get<double>();
      case Value::Kind::text: return in.get_text();
      case Value::Kind::list: return get_list(depth);
      case Value::Kind::map: return get_map(depth);
    }
    throw Damaged("a value is of no known kind");
  }

  Value get_list(std::size_t depth) {
    const std::uint32_t count = in.get_count();
    std::vector<Value> items;
    items.reserve(std::min(count, most_reserved));
    for (std::uint32_t left = count; left > 0; --left) items.push_back(get(depth + 1));
    return Value::list(std::move(items));
  }

  Value get_map(std::size_t depth) {
    std::vector<Member> members;
    const std::uint32_t count = in.get_count();
    members.reserve(std::min(count, most_reserved));
    for (std::uint32_t left = count; left > 0; --left) {
      const std::string_view key = in.get_text();
      if (!members.empty() && key <= members.back().key)
        throw Damaged("a map's keys are out of order");
      const auto position = in.get<std::uint32_t>();
      if (position >= count) throw Damaged("a key has no place in its map");
      Location key_location = get_location();
      members.push_back({std::string(key), get(depth + 1), std::move(key_location), position});
    }
    return Value::map_of(std::move(members));
  }
};

}  // namespace

Error damaged_bundle(const std::string& shown_path, std::string_view what) {
  return {"bad-bundle", Location::of_path(shown_path),
          fmt::format("this bundle is damaged: {}", what), "copy it again, or make it again"};
}

std::string write_bundle_index(const BundleIndex& index) {
  ByteWriter out;
  const auto put_bytes = [&](const std::string& bytes) {
    out.put_count(bytes.size());
    out.put_borrowed(bytes.data(), bytes.size());
  };
  out.put_count(index.files.size());
  for (const auto& [path, file] : index.files) {
    out.put_text(path);
    put_bytes(file.document);
    out.put_text(file.text);
  }
  out.put_count(index.imports.size());
  for (const BundleIndex::Import& import : index.imports) {
    out.put_text(import.kind);
    out.put_text(import.written);
    out.put_value(import.source);
    put_bytes(import.result);
    out.put_count(import.reads.size());
    for (const std::string& key : import.reads) out.put_text(key);
  }
  const std::string body = join_pieces(out);
  ByteWriter head;
  head.put(bundle_format);
  head.put(hash_bytes(body.data(), body.size()));
  return std::string(index_signature) + join_pieces(head) + body;
}

BundleIndex read_bundle_index(std::string_view bytes, const std::string& shown_path) {
  try {
    if (!bytes.starts_with(index_signature)) throw Damaged("it does not begin as an index does");
    ByteReader reader(bytes.substr(index_signature.size()));
    if (const auto format = reader.get<std::uint32_t>(); format > bundle_format) {
      throw Error("newer-bundle", Location::of_path(shown_path),
                  fmt::format("this bundle has format {}, and this program reads only up to {}",
                              format, bundle_format),
                  "update the program that plays it");
    }
    const auto checksum = reader.get<std::uint64_t>();
    if (checksum != hash_bytes(reader.rest().data(), reader.rest().size()))
      throw Damaged("its checksum is wrong");
    return read_index_body(reader);
  } catch (const Damaged& damage) {
    throw damaged_bundle(shown_path, damage.what());
  }
}

std::string encode_located(const Value& value,
                           const std::function<std::string(const SourceFile&)>& name_of) {
  LocatedWriter writer;
  writer.put(value);
  ByteWriter names;
  names.put_count(writer.files.size());
  for (const SourceFile* file : writer.files) names.put_text(name_of(*file));
  return join_pieces(names) + join_pieces(writer.out);
}

Value decode_located(
    std::string_view bytes,
    const std::function<std::shared_ptr<const SourceFile>(std::string_view)>& file_named) {
  LocatedReader reader(bytes);
  for (std::uint32_t left = reader.in.get_count(); left > 0; --left)
    reader.files.push_back(file_named(reader.in.take(reader.in.get_count())));
  Value value = reader.get(0);
  reader.in.expect_end();
  return value;
}

}  // namespace kithost
