#include "mcp.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <kithost/gateway/mcp.hpp>

#include <cerrno>

#include "authoring/host.hpp"
#include "editing/game_edit.hpp"
#include "project/project.hpp"
#include "real_time.hpp"
#include "run_files.hpp"

namespace kithost::cli {
namespace {

using namespace std::chrono_literals;

/// The client's messages. Stdin itself becomes empty, so a kit that reads it cannot take them.
class Input {
 public:
  Input() : descriptor_(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)) {
    const int empty = ::open("/dev/null", O_RDONLY);
    if (empty <= STDIN_FILENO) return;
    ::dup2(empty, STDIN_FILENO);
    ::close(empty);
  }
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input() { ::close(descriptor_); }

  /// What comes within this time, perhaps nothing. None at the end.
  std::optional<std::string_view> read(std::chrono::milliseconds longest) {
    if (descriptor_ < 0) return std::nullopt;
    pollfd wanted{descriptor_, POLLIN, 0};
    if (::poll(&wanted, 1, static_cast<int>(longest.count())) <= 0) return "";
    const ssize_t size = ::read(descriptor_, buffer_.data(), buffer_.size());
    if (size > 0) return std::string_view(buffer_.data(), static_cast<std::size_t>(size));
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) return "";
    return std::nullopt;
  }

 private:
  int descriptor_;
  std::vector<char> buffer_ = std::vector<char>(65'536);
};

/// From now on a crash leaves a replay. Gives what does the same for a world that has stopped.
std::function<Diagnostics(Session&)> prepare_crash_replay(Invocation& invocation,
                                                          const std::string& game,
                                                          const std::filesystem::path& folder) {
  const std::filesystem::path file = crash_replay_file(folder);
  invocation.guard().leave_replay_at(file, game, false);
  return [&invocation, file, game](Session& world) {
    world.save_recording(file);
    Diagnostics news;
    news.warning("failure-recorded", Location::of_path(file.string()),
                 "the world has stopped, and has left this replay",
                 "to see it again, run: " + replay_command(game, file));
    invocation.note(news, "restore_world goes on from an earlier state");
    return news;
  };
}

}  // namespace

void serve_mcp(Invocation& invocation, const McpOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);  // A client that has gone also ends the input.
  Input input;
  StopSignals stop;
  invocation.guard();
  invocation.show_diagnostics();

  mcp::Options server_options{
      .game = options.game,
      .host = invocation.host().options(),
      .kit_paths = invocation.kit_paths(),
      .crash_context = &invocation.crash_context,
      .seed = options.seed.value_or(0),
      .rewind_budget = default_rewind_mebibytes << 20U,
      .is_read_only = options.read_only,
      .verb_tools = options.tools,
      .inspect = options.inspect,
      .send = [&](std::string_view line) { invocation.announce(line, {}); },
      .receive_more = [&] { return input.read(0ms).value_or(""); },
      .note = [&](const Diagnostics& news, std::string_view line) { invocation.note(news, line); }};
  Diagnostics unheard;  // The server reports a game that is missing.
  const std::filesystem::path folder = find_game(*disk_files(), options.game, unheard);
  invocation.confinement().allow_game(folder);
  if (!options.read_only) {
    server_options.leave_replay = prepare_crash_replay(invocation, options.game, folder);
    invocation.confinement().allow_saves([folder](const Project&) { return folder / "saved"; });
    GameEdit::allow_content_edits(invocation.host(), folder);
  }
  if (options.ws_port)
    server_options.port.emplace("127.0.0.1", static_cast<std::uint16_t>(*options.ws_port));
  mcp::Server server(std::move(server_options));

  while (!stop.wait(0ns)) {
    const std::optional<std::string_view> bytes = input.read(server.keep_time());
    if (!bytes) {
      server.receive("\n");  // The last line may lack its end.
      break;
    }
    server.receive(*bytes);
  }
  server.close();
}

}  // namespace kithost::cli
