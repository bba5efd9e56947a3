#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <stdexcept>

#include "row.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
using kithost::SaveData;
using kithost::Session;

/// A file in the build folder, which unlike /tmp is on a real disk.
struct ScratchFile {
  explicit ScratchFile(const char* name) : path(fs::path(KITHOST_BENCH_DIR) / name) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { ::unlink(path.c_str()); }

  fs::path path;
};

double status_bytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == key && status >> kibibytes) return kibibytes * 1024;
  }
  throw std::runtime_error("the system does not tell this process's memory");
}

/// With freed memory given back first, and the record of the peak begun anew.
double resident_bytes() {
  ::malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  return status_bytes("VmRSS:");
}

void save_and_load(Session& world, const fs::path& file) {
  save_to_file(world, file);
  world.load(SaveData::read(file));
}

/// The memory of a world loaded from the file, and the most that it takes to save and load that.
Pair measure_memory(const kithost::GamePtr& game, const fs::path& file) {
  const double before = resident_bytes();
  Session world(game, {.save = SaveData::read(file)});
  const double at_rest = resident_bytes() - before;
  save_and_load(world, file);
  return {status_bytes("VmHWM:") - before, at_rest};
}

void write_and_read(const std::string& bytes, const fs::path& path, std::string& read_back) {
  const int file = ::open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  const auto size = static_cast<ssize_t>(bytes.size());
  const bool is_done = ::write(file, bytes.data(), bytes.size()) == size && ::fsync(file) == 0 &&
                       ::pread(file, read_back.data(), bytes.size(), 0) == size;
  ::close(file);
  if (!is_done) throw std::runtime_error("the peer's file could not be written and read");
}

Trial save_load(const Row& row) {
  const World world = start("store");
  world->call("create", row.items);
  const std::string hash = world->hash().to_string();
  const auto saved = std::make_shared<SaveData>(world->save());
  const auto read_back =
      std::make_shared<SaveData>(SaveData{std::string(saved->bytes.size(), '\0')});
  const auto our_file = std::make_shared<ScratchFile>("ours.save");
  const auto peer_file = std::make_shared<ScratchFile>("peer.save");
  const auto memory = std::make_shared<Pair>();
  const auto summary = [](Session& loaded, const fs::path& file) {
    return Value::map({{"entities", loaded.call("census").value["entities"]},
                       {"hash", loaded.hash().to_string()},
                       {"bytes", static_cast<std::int64_t>(fs::file_size(file))}});
  };

  // A tick after each save shows whether the load really put the world back.
  Side ours{.work =
                [=] {
                  save_to_file(*world, our_file->path);
                  world->step();
                  world->load(SaveData::read(our_file->path));
                },
            .result = [=] { return summary(*world, our_file->path); },
            .extra =
                [=] {
                  *memory = measure_memory(world->game(), our_file->path);
                  return memory->ours / row.items;
                }};
  Side peer{.work = [=] { write_and_read(saved->bytes, peer_file->path, read_back->bytes); },
            .result =
                [=] {
                  Session loaded(world->game(), {.save = *read_back});
                  return summary(loaded, peer_file->path);
                },
            .extra = [=] { return memory->peer / row.items; }};
  return {std::move(ours), std::move(peer), Value::map({{"entities", row.items}, {"hash", hash}})};
}

}  // namespace

std::vector<Row> save_rows() {
  return {{.name = "save-load",
           .ceiling = 5.0,
           .items = 1'000'000,
           .passes = 1,
           .clock = Clock::wall,
           .extra = "peak bytes",
           .extra_ceiling = 3.0,
           .make = save_load}};
}

}  // namespace bench
