#include "embed/callbacks.hpp"

#include <fmt/core.h>

#include <mutex>

#include "platform/clock.hpp"

namespace kithost::embed {

namespace {

class CallbackFiles final : public FileSystem {
 public:
  using FileSystem::list;

  explicit CallbackFiles(const kithost_files& files) : files_(files) {}

  [[nodiscard]] bool exists(const Path& path) const override {
    return ask_size(path) >= 0 || is_folder(path);
  }
  [[nodiscard]] bool is_folder(const Path& path) const override { return !list(path).empty(); }

  std::vector<Path> list(const Path& folder, Diagnostics* /*diagnostics*/) const override {
    if (files_.list == nullptr) return {};
    std::vector<std::string> names;
    const auto add = [](void* into, kh_str name) {
      if (name.data != nullptr) static_cast<decltype(names)*>(into)->emplace_back(view(name));
    };
    const std::scoped_lock lock(mutex_);
    files_.list(files_.user, to_str(spell(folder)), add, &names);
    std::ranges::sort(names);
    std::vector<Path> entries;
    for (const std::string& name : names) {
      if (!name.empty() && name != "." && name != ".." && name.find('/') == std::string::npos &&
          !is_litter(name)) {
        entries.push_back(folder / name);
      }
    }
    return entries;
  }

  [[nodiscard]] std::uint64_t size_of(const Path& path) const override {
    return static_cast<std::uint64_t>(std::max<std::int64_t>(ask_size(path), 0));
  }

  bool read_more(const Path& path, std::string& bytes, std::size_t budget) const override {
    const std::int64_t size = ask_size(path);
    if (size < 0) throw ReadFailure("it does not exist");
    if (!std::in_range<std::ptrdiff_t>(size)) throw ReadFailure("it is too large");
    const std::size_t start = bytes.size();
    const std::size_t left = std::max(static_cast<std::size_t>(size), start) - start;
    const std::size_t count = std::min(budget, left);
    bytes.resize(start + count);
    const std::scoped_lock lock(mutex_);
    if (count != 0 &&
        files_.read(files_.user, to_str(spell(path)), start, &bytes[start], count) != 0)
      throw ReadFailure("the program's `read` callback failed");
    return count == left;
  }

 private:
  static std::string spell(const Path& path) { return path.lexically_normal().generic_string(); }

  [[nodiscard]] std::int64_t ask_size(const Path& path) const {
    const std::scoped_lock lock(mutex_);
    return files_.size_of(files_.user, to_str(spell(path)));
  }

  kithost_files files_;
  mutable std::mutex mutex_;
};

class CallbackStorage final : public Storage {
 public:
  explicit CallbackStorage(const kithost_storage& storage) : storage_(storage) {}

  [[nodiscard]] std::vector<Entry> list() const override {
    std::vector<Entry> entries;
    const auto add = [](void* into, kh_str name, std::uint64_t size, std::int64_t modified) {
      if (name.data == nullptr) return;
      static_cast<decltype(entries)*>(into)->push_back(
          {std::string(view(name)), size, Time(std::chrono::nanoseconds(modified))});
    };
    if (storage_.list(storage_.user, add, &entries) != 0) fail("unreadable-file", "", "list");
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
  }

  [[nodiscard]] std::string read(const std::string& name) const override {
    const std::vector<Entry> entries = list();
    const auto entry = std::ranges::find(entries, name, &Entry::name);
    if (entry == entries.end()) fail("unreadable-file", name, "find");
    std::string bytes(to_size(entry->size), '\0');
    if (storage_.read(storage_.user, to_str(name), bytes.data(), bytes.size()) != 0)
      fail("unreadable-file", name, "read");
    return bytes;
  }

  void write(const std::string& name, std::string_view bytes, Time modified) override {
    if (storage_.write(storage_.user, to_str(name), bytes.data(), bytes.size(),
                       modified.time_since_epoch().count()) != 0) {
      fail("unwritable-file", name, "write");
    }
  }

  void remove(const std::string& name) override { storage_.remove(storage_.user, to_str(name)); }
  [[nodiscard]] Time now() const override { return wall_time(); }
  [[nodiscard]] std::string locate(const std::string& name) const override {
    return "<storage>/" + name;
  }

 private:
  [[noreturn]] void fail(const char* code, const std::string& name, const char* what) const {
    throw Error(code, Location::of_path(locate(name)),
                fmt::format("the storage could not {} it", what));
  }

  kithost_storage storage_;
};

}  // namespace

FileSystemPtr make_callback_files(const kithost_files& files) {
  if (files.size_of == nullptr || files.read == nullptr)
    reject("`files` needs the callbacks `size_of` and `read`");
  return std::make_shared<CallbackFiles>(files);
}

std::shared_ptr<Storage> make_callback_storage(const kithost_storage& storage) {
  if (!storage.list || !storage.read || !storage.write || !storage.remove)
    reject("`storage` needs all four of its callbacks");
  return std::make_shared<CallbackStorage>(storage);
}

}  // namespace kithost::embed
