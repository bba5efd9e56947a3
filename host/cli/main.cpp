// The `kithost` command's arguments. CLI11 is slow to compile, so it stays in this file.

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <kithost/gateway/gateway.hpp>

#include <charconv>
#include <csignal>
#include <functional>

#include "docs.hpp"
#include "documents/diagnostics.hpp"
#include "editing/kit_edits.hpp"
#include "editing/scene_reports.hpp"
#include "folders/subcommands.hpp"
#include "mcp.hpp"
#include "play.hpp"
#include "plugins/install.hpp"
#include "plugins/switching.hpp"
#include "scenes.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

constexpr int usage_status = 2;

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", fmt::format("kithost {} (ABI {}.{})", host_version(),
                                                   KH_ABI_MAJOR, KH_ABI_MINOR));
    app_.footer("Exit status: 0; 1 for an error in your files; 2 for an error in the arguments.");
    app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    add_common_options(app_);
    add_new();
    add_run();
    add_play();
    add_check();
    add_messages();
    add_replay();
    add_save();
    add_kit();
    add_plugin();
    add_scenes();
    add_mcp();
    add_shipping();
    add_docs();
  }

  int main(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      common_.json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
      return refuse(error.what());
    }
    if (!chosen_) return refuse("a subcommand is needed");

    Invocation invocation(common_);
    try {
      chosen_(invocation);
    } catch (const Error& error) {
      invocation.diagnostics.append(error.diagnostics());
    }
    return invocation.finish();
  }

 private:
  using Action = std::function<void(Invocation&)>;

  CLI::App* add(CLI::App& parent, const char* name, const char* summary, const Action& action) {
    CLI::App* command = parent.add_subcommand(name, summary);
    parent.require_subcommand(0, 1);
    add_common_options(*command);
    if (action) command->callback([this, action] { chosen_ = action; });
    return command;
  }

  void add_common_options(CLI::App& command) {
    command.add_flag_callback(
        "--json", [this] { common_.json = true; }, "Write one JSON object to stdout");
    command.add_option("--kit-path")
        ->description("Look for kits here, after the game's own; may be repeated")
        ->type_name("DIR")
        ->take_all()
        ->each([this](const std::string& path) { common_.kit_paths.push_back(path); });
    command.add_flag_callback(
        "--no-native-plugins", [this] { common_.no_native_plugins = true; },
        "Skip every plugin that has native code");
    command
        .add_option("--log", common_.log_level,
                    "The least to log: debug, info (default), warning or error")
        ->check([](const std::string& level) {
          const bool is_known =
              level == "debug" || level == "info" || level == "warning" || level == "error";
          return is_known ? "" : "the levels are debug, info, warning and error";
        })
        ->type_name("LEVEL");
  }

  void add_game(CLI::App& command) {
    command.add_option("GAME", game_, "A folder with a game.yaml")->required();
  }

  // CLI11's own conversion reads -1 as a huge number and 010 as eight.
  static CLI::Option* add_count(CLI::App& command, const std::string& name,
                                std::optional<std::uint64_t>& into, const std::string& summary) {
    const auto read = [&into, name](const std::string& text) {
      const char* end = text.data() + text.size();
      const auto [stop, error] = std::from_chars(text.data(), end, into.emplace());
      if (error == std::errc() && stop == end) return;
      throw CLI::ValidationError(
          fmt::format("{} takes a whole number from 0, not {}", name, quoted(text)));
    };
    return command.add_option_function<std::string>(name, read, summary)->type_name("N");
  }

  // An empty name is what an unset shell variable gives, and must not pass for no option at all.
  static CLI::Option* add_file(CLI::App& command, const std::string& name, const std::string& kind,
                               std::string& into, const std::string& summary) {
    return command.add_option(name, into, summary)
        ->type_name(kind)
        ->check([](const std::string& text) { return text.empty() ? "the name is empty" : ""; });
  }

  void add_folder(CLI::App& command, const std::string& summary) {
    add_file(command, "DIR", "TEXT", file_, summary)->required();
  }

  void add_new() {
    CLI::App& command =
        *add(app_, "new", "Make a small game to start from",
             [this](Invocation& invocation) { new_game(invocation, file_, model_); });
    add_folder(command, "A new or empty folder, whose name is the game's id");
    add_file(command, "--from", "GAME", model_, "Copy this bundled game, or this folder's");
  }

  void add_shipping() {
    add_game(*add(app_, "schemas", "Write the schemas by which an editor completes a game's YAML",
                  [this](Invocation& invocation) { write_schemas(invocation, game_); }));
    CLI::App& bundle =
        *add(app_, "bundle", "Compile a game for a program that embeds Kithost",
             [this](Invocation& invocation) { bundle_game(invocation, game_, file_); });
    add_game(bundle);
    add_folder(bundle, "A new or empty folder");
    CLI::App& pack =
        *add(app_, "pack", "Make a folder that runs a game with nothing installed, or a web site",
             [this](Invocation& invocation) {
               (is_for_web_ ? pack_for_web : pack_game)(invocation, game_, file_);
             });
    add_game(pack);
    add_folder(pack, "A new or empty folder, or with --web a new .zip file");
    pack.add_flag("--web", is_for_web_, "Make a static site that plays the game in any browser");
    CLI::App& write =
        *add(app_, "export", "Write a game as JSON and assets, for another engine",
             [this](Invocation& invocation) { export_game(invocation, game_, file_); });
    add_game(write);
    add_folder(write, "A folder, in which an earlier export is replaced");
  }

  void add_run() {
    CLI::App& command = *add(app_, "run", "Play a game with no display, and print its state hash",
                             [this](Invocation& invocation) {
                               run_.game = game_;
                               run(invocation, run_);
                             });
    add_game(command);
    add_count(command, "--ticks", run_.ticks, "How many ticks to run (default 1000)");
    add_count(command, "--seed", run_.seed, "The seed of all random streams (default 0)");
    add_file(command, "--commands", "FILE", run_.commands, "Verbs to call, as JSON Lines");
    add_event_options(command);
    add_file(command, "--load", "SAVE", run_.load,
             "Begin from this save: a file, or a slot's name");
    add_file(command, "--save", "SAVE", run_.save,
             "Save at the end: to a file, or to a slot's name");
    CLI::Option* record = add_file(command, "--record", "FILE", run_.record, "Record a replay");
    add_count(command, "--keyframes", run_.keyframes,
              "Ticks between the recording's saves, which locate a divergence (default 1000)")
        ->needs(record);
    CLI::Option* rewind =
        add_count(command, "--rewind", run_.rewind, "At the end, go back to this tick");
    add_count(command, "--rewind-budget", run_.rewind_budget,
              "MiB that rewinding may keep (default 256)")
        ->needs(rewind);
    command.add_flag("--profile", run_.profiles, "Show the time that each kit and callback took");
    add_file(command, "--trace", "FILE", run_.trace, "Write each call's time, for Perfetto");
    command.add_flag("--real-time", run_.real_time,
                     "Run at the game's rate, until --ticks or Ctrl-C");
    command.add_flag("--watch", run_.watch,
                     "As --real-time, and reload kits, config and content as they change");
    add_hang_timeout(command);
  }

  void add_play() {
    CLI::App& command = *add(app_, "play", "Play a game in a browser",
                             [this](Invocation& invocation) { play(invocation, play_); });
    RunOptions& world = play_.world;
    command.add_option("GAME", world.game, "A folder with a game.yaml")->required();
    add_count(command, "--port", play_.port, "The port, or 0 for any (default 8420, if it is free)")
        ->check(CLI::Range(0, 65'535).description(""));
    command.add_flag("--watch", world.watch, "Reload kits, config and content as they change");
    command.add_flag("--inspect", play_.inspect, "Let the page read and change the whole world");
    CLI::Option* scene = add_file(command, "--scene", "ID", play_.scene, "Start in this scene");
    add_count(command, "--seed", world.seed, "The seed of each new game (default: a fresh one)");
    add_count(command, "--autosave", play_.autosave_seconds,
              "Seconds between autosaves (default 30)")
        ->check(CLI::Range(1, 86'400).description(""));
    command.add_flag("--unattended", play_.unattended, "Let time run while no page is connected");
    add_file(command, "--load", "SAVE", world.load,
             "Begin from this save: a file, or a slot's name")
        ->excludes(scene);
    add_file(command, "--record", "FILE", world.record, "Record a replay");
    command.add_option("--listen", play_.address, "The address to listen on (default 127.0.0.1)")
        ->type_name("ADDRESS")
        ->check([](const std::string& text) {
          return gateway::is_address(text) ? ""
                                           : "an address is like 192.168.1.5, or 0.0.0.0 for all";
        });
    command.add_option("--token", play_.token, "What players must know (beyond loopback, made up)")
        ->check([](const std::string& text) {
          return gateway::is_token(text) ? "" : "a token is 1 to 128 letters, digits and -._~";
        });
    command.add_flag("--no-open", play_.no_open, "Do not open a browser");
    add_hang_timeout(command);
  }

  void add_mcp() {
    CLI::App& command = *add(app_, "mcp", "Let an assistant build and play a game, over stdio", {});
    command.callback([this] {
      common_.json = false;  // Stdout is the protocol's alone.
      chosen_ = [this](Invocation& invocation) { serve_mcp(invocation, mcp_); };
    });
    command.add_option("GAME", mcp_.game, "A folder with a game.yaml")->required();
    command.add_option("--tools", mcp_.tools, "Add a tool for each verb of these kits")
        ->type_name("all|KIT,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->take_all();
    command.add_flag("--read-only", mcp_.read_only, "Leave out whatever writes a file");
    CLI::Option* port = add_count(command, "--ws-port", mcp_.ws_port,
                                  "Serve the viewport on this port of 127.0.0.1, or 0 for any")
                            ->check(CLI::Range(0, 65'535).description(""));
    command.add_flag("--inspect", mcp_.inspect, "Let the page read and change the whole world")
        ->needs(port);
    add_count(command, "--seed", mcp_.seed, "The seed of all random streams (default 0)");
    add_hang_timeout(command);
  }

  void add_docs() {
    CLI::App& command = *add(app_, "docs", "Read the manual",
                             [this](Invocation& invocation) { docs(invocation, docs_); });
    add_word(command, "TOPIC", docs_.topic,
             "Such as rules, rules#hooks or a kit's id; none lists them");
    add_word(command, "--search", docs_.search, "Print the lines that have all of these words")
        ->type_name("WORDS");
  }

  void add_event_options(CLI::App& command) {
    command.add_flag("--events", run_.show.events, "Print every event");
    command.add_flag("--narrate", run_.show.narrate, "Tell what happens, in the kits' own words");
    command.add_flag("--explain", run_.show.explain,
                     "Say which rules were tried, and why each did or did not run");
  }

  void add_hang_timeout(CLI::App& command) {
    add_count(command, "--hang-timeout", common_.hang_seconds,
              "Seconds before a kit that does not return has hung (default 10; 0 for never)");
  }

  void add_check() {
    CLI::App& command = *add(app_, "check", "Find every error in a game, without playing it",
                             [this](Invocation& invocation) { check(invocation, game_, file_); });
    add_game(command);
    command
        .add_option("--against", file_,
                    "Also list what this earlier version's saves may hold that has no migration")
        ->type_name("OLD_GAME");
  }

  void add_messages() {
    CLI::App& command =
        *add(app_, "messages", "List the built-in messages that a game can translate",
             [this](Invocation& invocation) { list_messages(invocation, game_, file_); });
    add_game(command);
    command
        .add_option("--missing", file_,
                    "List what this language lacks, of those and of the game's own texts")
        ->type_name("LANGUAGE");
  }

  void add_replay() {
    CLI::App& command =
        *add(app_, "replay", "Play a recording, and check its hashes",
             [this](Invocation& invocation) { replay(invocation, run_, file_, until_); });
    command.add_option("GAME", run_.game, "A folder with a game.yaml")->required();
    command.add_option("FILE", file_, "What `run --record` wrote")->required();
    add_count(command, "--until", until_, "Stop when this tick is about to begin")
        ->type_name("TICK");
    add_file(command, "--save", "SAVE", run_.save,
             "Save at the end, or before a tick that failed: to a file, or to a slot's name");
    add_event_options(command);
    add_hang_timeout(command);
  }

  void add_save() {
    CLI::App& save = *add(app_, "save", "Look into saves, with no game needed", {});
    add(save, "show", "Show what a save holds",
        [this](Invocation& invocation) { save_show(invocation, file_); })
        ->add_option("SAVE", file_, "A save file")
        ->required();
    CLI::App& diff =
        *add(save, "diff", "Show how two saves differ, down to entity and field",
             [this](Invocation& invocation) { save_diff(invocation, file_, other_file_); });
    diff.add_option("A", file_, "A save file")->required();
    diff.add_option("B", other_file_, "Another")->required();
  }

  void add_kit() {
    CLI::App& kit =
        *add(app_, "kit", "Make, list, show, add, remove, configure and verify kits", {});
    CLI::App& make =
        *add(kit, "new", "Make a kit to start from, with its build and a test",
             [this](Invocation& invocation) { new_kit(invocation, file_, language_, kit_); });
    add_folder(make, "A new or empty folder");
    make.add_option("--language", language_, "cpp (default), c or rust")
        ->check([](const std::string& name) {
          return name == "cpp" || name == "c" || name == "rust"
                     ? ""
                     : "the languages are cpp, c and rust";
        });
    add_file(make, "--id", "ID", kit_, "The kit's id (default: the folder's name)");
    add_game(*add(kit, "list", "List a game's kits in load order, with no library loaded",
                  [this](Invocation& invocation) { kit_list(invocation, game_); }));
    CLI::App& show =
        *add(kit, "show", "Show what a kit declares, with no library loaded",
             [this](Invocation& invocation) { kit_show(invocation, kit_, game_, as_markdown_); });
    show.add_option("KIT", kit_, "A kit's id or folder")->required();
    show.add_option("--game", game_, "Look among this game's own kits too")->type_name("GAME");
    show.add_flag("--markdown", as_markdown_, "As a section of a manual");
    add_kit_edits(kit);
    add_verify(kit);
  }

  void add_kit_edits(CLI::App& kit) {
    const auto add_edit = [&](const char* name, const char* summary, const Action& action) {
      CLI::App* command = add(kit, name, summary, action);
      add_game(*command);
      command->add_option("ID", kit_, "A kit's id")->required();
      return command;
    };
    CLI::App& list = *add(kit, "add", "List kits in game.yaml, all or none",
                          [this](Invocation& invocation) { kit_add(invocation, game_, kits_); });
    add_game(list);
    list.add_option("ID", "A kit's id")
        ->required()
        ->expected(1, -1)
        ->allow_extra_args()
        ->take_all()
        ->each([this](const std::string& id) { kits_.push_back(id); });

    CLI::App* remove =
        add_edit("remove", "Take a kit out of game.yaml; its content stays",
                 [this](Invocation& invocation) { kit_remove(invocation, game_, kit_, remove_); });
    remove->add_flag("--with-dependents", remove_.with_dependents,
                     "List the kits that must go with it");
    remove->add_flag("--confirm", remove_.confirm, "With --with-dependents, remove those too");

    add_edit(
        "configure", "Change a kit's or a plugin's config",
        [this](Invocation& invocation) { kit_configure(invocation, game_, kit_, assignments_); })
        ->add_option("KEY=VALUE", "A dotted key and a YAML value; null removes the key")
        ->required()
        ->expected(1, -1)
        ->allow_extra_args()
        ->take_all()
        ->each([this](const std::string& text) {
          if (!parse_assignment(text)) {
            throw CLI::ValidationError(fmt::format(
                "{} is not a key, an equals sign and a value, as in a.b=1", quoted(text)));
          }
          assignments_.push_back(text);
        });
  }

  void add_verify(CLI::App& kit) {
    CLI::App& command =
        *add(kit, "verify", "Certify that a kit is deterministic, saves and reloads",
             [this](Invocation& invocation) {
               verify_.hang_seconds = common_.hang_seconds;
               kit_verify(invocation, verify_);
             });
    command.add_option("KIT", verify_.kit, "A kit's id or folder")->required();
    command.add_option("--game", verify_.game, "Try it in this game, which is left as it is")
        ->type_name("GAME");
    add_count(command, "--seed", verify_.seed,
              "The seed of the world and its commands (default 0)");
    add_count(command, "--ticks", verify_.ticks, "Ticks in each run: 1 to 100000 (default 1000)")
        ->check(CLI::Range(1, 100'000).description(""));
    add_hang_timeout(command);
  }

  void add_plugin() {
    CLI::App& plugin =
        *add(app_, "plugin", "List, add, remove, switch, trust and question plugins", {});
    add_game(*add(plugin, "list", "List a game's plugins, and why any did not load",
                  [this](Invocation& invocation) { plugin_list(invocation, game_); }));

    CLI::App& install =
        *add(plugin, "add", "Install or upgrade a plugin, and list it in game.yaml",
             [this](Invocation& invocation) { plugin_add(invocation, game_, file_); });
    add_game(install);
    add_file(install, "PATH", "TEXT", file_, "A folder, a zip, or a bundled plugin's id")
        ->required();

    CLI::App& remove =
        *add(plugin, "remove", "Unlist a plugin and move it aside; saves keep its data",
             [this](Invocation& invocation) { plugin_remove(invocation, game_, kit_); });
    add_game(remove);
    remove.add_option("ID", kit_, "A plugin's id")->required();

    for (const bool is_on : {true, false}) {
      CLI::App& command = *add(
          plugin, is_on ? "enable" : "disable",
          is_on ? "Switch a plugin on" : "Switch a plugin off; its files and its saved data stay",
          [this, is_on](Invocation& invocation) { plugin_switch(invocation, game_, kit_, is_on); });
      add_game(command);
      command.add_option("ID", kit_, "A plugin's id")->required();
    }

    CLI::App& trust =
        *add(plugin, "trust", "Let a plugin's native code run, confined",
             [this](Invocation& invocation) { plugin_trust(invocation, game_, kit_, trust_); });
    add_game(trust);
    trust.add_option("ID", kit_, "A plugin's id")->required();
    CLI::Option* revoke = trust.add_flag("--revoke", trust_.revokes, "Withdraw that trust");
    trust
        .add_flag("--unconfined", trust_.is_unconfined,
                  "Let it use all your files, and the network")
        ->excludes(revoke);

    CLI::App& why = *add(plugin, "why", "Show who set each value of a document",
                         [this](Invocation& invocation) { plugin_why(invocation, game_, file_); });
    add_game(why);
    why.add_option("KIND/ID", file_, "A document, or config/KIT")->required();
  }

  static CLI::Option* add_word(CLI::App& command, const std::string& name,
                               std::optional<std::string>& into, const std::string& summary) {
    return command.add_option_function<std::string>(
        name, [&into](const std::string& text) { into = text; }, summary);
  }

  static CLI::Option* add_words(CLI::App& command, const std::string& name,
                                std::vector<std::string>& into, const std::string& summary) {
    return command.add_option(name, into, summary)->take_all();
  }

  CLI::App& add_scene_action(const char* name, const char* summary,
                             void (*action)(Invocation&, const SceneOptions&)) {
    return *add(*scenes_command_, name, summary,
                [this, action](Invocation& invocation) { action(invocation, scenes_); });
  }

  void add_scenes() {
    scenes_command_ = add(app_, "scenes", "List, plan, create and link a game's scenes", {});
    scenes_command_->footer("The game comes before the action: kithost scenes GAME list");
    scenes_command_->add_option("GAME", scenes_.game, "A folder with a game.yaml")->required();
    add_scene_action("list", "List the scenes in the order of play", scenes_list);

    add_scene_action("plan", "Show every way between scenes", scenes_plan)
        .add_flag("--mermaid", scenes_.as_mermaid, "As a Mermaid graph");

    CLI::App& create = add_scene_action("create", "Write a new scene's document", scenes_create);
    create.add_option("ID", scenes_.created.id, "It also names the file")->required();
    add_word(create, "--kind", scenes_.created.kind, "Such as world, interface or cinematic");
    add_word(create, "--role", scenes_.created.role, "Such as menu, level, loading or credits");
    add_word(create, "--next", scenes_.created.next, "The scene that follows it");
    add_word(create, "--title", scenes_.created.title, "Its name for players");

    CLI::App& order = add_scene_action("order", "Show or set the order of play", scenes_order);
    CLI::Option* ids = add_words(order, "ID", scenes_.order, "The scenes, first to last");
    order.add_flag("--clear", scenes_.clears, "Remove the order")->excludes(ids);

    CLI::App& link = add_scene_action("link", "Show or set what follows a scene", scenes_link);
    add_word(link, "FROM", scenes_.id, "A scene")->required();
    add_word(link, "TO", scenes_.to, "Its `next`");
    link.add_flag("--clear", scenes_.clears, "Remove its `next`");

    add_scene_flow();

    CLI::App& menu = add_scene_action("menu", "Show or set the menu scene", scenes_menu);
    CLI::Option* menu_id = add_word(menu, "ID", scenes_.id, "Where play returns when all is over");
    menu.add_flag("--clear", scenes_.clears, "Have no menu")->excludes(menu_id);

    CLI::App& assets = add_scene_action("assets", "List and check scenes' assets", scenes_assets);
    CLI::Option* scene = add_word(assets, "ID", scenes_.id, "Only this scene's");
    add_words(assets, "--add", scenes_.added, "Add files under content/assets/ to its own list")
        ->type_name("ASSET")
        ->needs(scene);
    add_words(assets, "--remove", scenes_.removed, "Take them off that list")
        ->type_name("ASSET")
        ->needs(scene);
  }

  void add_scene_flow() {
    CLI::App& flow = add_scene_action("flow", "Show or set the start, menu, loading and end scenes",
                                      scenes_flow);
    const auto change = [this](const std::string& mark, const std::optional<std::string>& id) {
      if (std::ranges::find(flow_marks, mark) == flow_marks.end()) {
        throw CLI::ValidationError(
            fmt::format("{} is not start, menu, loading or end", quoted(mark)));
      }
      if (scenes_.flow.try_emplace(mark, id).first->second != id) {
        throw CLI::ValidationError(fmt::format("{} cannot be both set and cleared", mark));
      }
    };
    for (const auto& [mark, summary] : {std::pair{"start", "Where play begins"},
                                        {"menu", "Where play returns when all is over"},
                                        {"loading", "Shown while another scene's assets load"},
                                        {"end", "What follows the end"}}) {
      flow.add_option_function<std::string>(
              fmt::format("--{}", mark),
              [change, key = mark](const std::string& id) { change(key, id); }, summary)
          ->type_name("ID");
    }
    flow.add_option("--clear")
        ->description("Unset start, menu, loading or end; may be repeated")
        ->type_name("NAME")
        ->take_all()
        ->each([change](const std::string& mark) { change(mark, std::nullopt); });
  }

  int refuse(std::string message) {
    const CLI::App* command = &app_;
    std::string path = "kithost";
    for (; !command->get_subcommands().empty(); path += " " + command->get_name()) {
      if (command == scenes_command_) path += " GAME";
      command = command->get_subcommands().front();
    }
    std::string hint = fmt::format("see `{} --help`", path);
    if (const std::vector<std::string> extra = command->remaining(); !extra.empty()) {
      const std::string word = extra.front().substr(0, extra.front().find('='));
      std::vector<std::string> known;
      for (const CLI::Option* option : command->get_options()) known.push_back(option->get_name());
      for (const CLI::App* each : command->get_subcommands({})) known.push_back(each->get_name());
      message = fmt::format("`{}` does not take {}", path, quoted(word));
      if (const auto near = closest(word, known); !near.empty())
        hint = fmt::format("did you mean {}?", quoted(near));
    }
    if (command == scenes_command_) {
      const std::vector<std::string> words = command->get_option("GAME")->results();
      for (const CLI::App* action : command->get_subcommands({})) {
        if (words.empty() || words.front() != action->get_name()) continue;
        hint = fmt::format("the game comes first: `kithost scenes GAME {}`", words.front());
      }
    }
    common_.kit_paths.clear();
    Invocation invocation(common_);
    invocation.diagnostics.error("usage", {}, std::move(message), std::move(hint));
    invocation.finish();
    return usage_status;
  }

  CLI::App app_{"Kithost runs games that are made of kits.", "kithost"};
  CommonOptions common_;
  Action chosen_;
  std::string game_;
  std::string kit_;
  std::vector<std::string> kits_;
  std::string file_;
  bool is_for_web_ = false;
  std::string other_file_;
  std::string model_ = "starter";
  std::string language_ = "cpp";
  bool as_markdown_ = false;
  std::vector<std::string> assignments_;
  RemoveOptions remove_;
  TrustOptions trust_;
  RunOptions run_;
  std::optional<std::uint64_t> until_;
  PlayOptions play_;
  McpOptions mcp_;
  DocsOptions docs_;
  CLI::App* scenes_command_ = nullptr;
  SceneOptions scenes_;
  VerifyOptions verify_;
};

}  // namespace
}  // namespace kithost::cli

int main(int argc, char** argv) {
  // Past a file size limit, a write should fail and be reported rather than end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return kithost::cli::Parser().main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kithost: %s\n", error.what());
    return 1;
  }
}
