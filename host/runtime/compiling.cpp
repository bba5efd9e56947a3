// Running each kit's `compile` and `finish`.

#include <algorithm>

#include "runtime/kit_build.hpp"

namespace kithost {
namespace {

class GameCompiler {
 public:
  GameCompiler(Game& game, Diagnostics& diagnostics, Rebuild* rebuild)
      : game_(game), runtime_(*game.compiled), diagnostics_(diagnostics), rebuild_(rebuild) {}

  void run() {
    const auto kits = static_cast<std::uint32_t>(game_.kits.size());
    const std::size_t events = game_.catalog().all(KH_KIND_EVENT).size();
    if (rebuild_ != nullptr) game_.lenders.resize(kits);
    for (std::uint32_t kit = 0; kit < kits; ++kit) prepare_build(kit);

    for (std::uint32_t kit = 1; kit < kits && !is_abandoned(); ++kit) compile(kit);
    for (std::uint32_t kit = 1; kit < kits; ++kit) {
      KitBuild& build = *game_.builds[kit];
      if (!is_borrowed(kit)) build.steps_before_finish = build.steps.size();
    }
    for (std::uint32_t kit = 1; kit < kits && !is_abandoned(); ++kit) finish(kit);
    if (ready_.size() + 1 < kits) drop_unknown_kinds();

    if (rebuild_ == nullptr || is_abandoned()) return;
    // Even after an error, which an outdated answer may have caused.
    check_missing_calls(*rebuild_);
    if (diagnostics_.has_errors()) return;
    // Any kit may have listed the events.
    if (game_.catalog().all(KH_KIND_EVENT).size() == events) return;
    for (std::uint32_t kit = 1; kit < kits; ++kit) {
      if (is_borrowed(kit)) rebuild_->give_up_on(kit);
    }
  }

 private:
  [[nodiscard]] bool is_borrowed(std::uint32_t kit) const {
    return rebuild_ != nullptr && game_.lenders[kit] != nullptr;
  }
  [[nodiscard]] bool is_abandoned() const {
    return rebuild_ != nullptr && rebuild_->must_begin_again;
  }

  void prepare_build(std::uint32_t kit) {
    if (kit == 0 || rebuild_ == nullptr || rebuild_->is_stale[kit]) {
      game_.builds.push_back(std::make_shared<KitBuild>());
      return;
    }
    const GamePtr& base = rebuild_->base;
    const GamePtr& lender =
        !base->lenders.empty() && base->lenders[kit] ? base->lenders[kit] : base;
    game_.lenders[kit] = lender;
    game_.lending_depth = std::max(game_.lending_depth, lender->lending_depth + 1);
    game_.builds.push_back(base->builds[kit]);
  }

  // A kit's code runs only after all that it depends on, and, unless it is tolerant, only on what
  // has passed its checks.
  [[nodiscard]] bool may_run(std::uint32_t index) const {
    const Manifest& kit = *game_.kits[index].manifest;
    const auto is_ready = [&](const Dependency& dependency) {
      return game_.catalog().manifest(dependency.id) == nullptr || ready_.contains(dependency.id);
    };
    return !game_.kits[index].is_broken && !game_.project.has_unread_document &&
           (kit.is_tolerant || !game_.project.faulty_kits.contains(kit.id)) &&
           std::ranges::all_of(kit.required, is_ready) &&
           std::ranges::all_of(kit.optional, is_ready);
  }

  void compile(std::uint32_t index) {
    if (!may_run(index)) return;
    const Manifest& kit = *game_.kits[index].manifest;
    const std::size_t errors = diagnostics_.error_count();
    if (is_borrowed(index)) {
      const KitBuild& build = *game_.builds[index];
      repeat(index, std::span(build.steps).first(build.steps_before_finish));
    } else if (!runtime_.compile(index)) {
      return;
    }
    if (kit.is_tolerant || diagnostics_.error_count() == errors) ready_.insert(kit.id);
  }

  void finish(std::uint32_t index) {
    if (!ready_.contains(game_.kits[index].id())) return;
    if (is_borrowed(index)) {
      const KitBuild& build = *game_.builds[index];
      repeat(index, std::span(build.steps).subspan(build.steps_before_finish));
    } else {
      runtime_.finish(index);
    }
  }

  // Kits add kinds as they compile. If an error kept one from doing so, that error is the news.
  void drop_unknown_kinds() {
    Diagnostics rest;
    for (const Diagnostic& each : diagnostics_.all()) {
      if (each.code != "unknown-kind") rest.add(each);
    }
    if (rest.has_errors() && rest.all().size() < diagnostics_.all().size())
      diagnostics_ = std::move(rest);
  }

  void repeat(std::uint32_t kit, std::span<const KitBuild::Step> steps) {
    const auto holds = [&](const KitBuild::Step& step) { return step(game_, *rebuild_); };
    if (!std::ranges::all_of(steps, holds)) rebuild_->give_up_on(kit);
  }

  Game& game_;
  Runtime& runtime_;
  Diagnostics& diagnostics_;
  Rebuild* rebuild_;
  std::set<std::string_view> ready_;
};

}  // namespace

void compile_kits(Game& game, Diagnostics& diagnostics, CrashContext* crash_context,
                  Rebuild* rebuild) {
  for (const Declaration* system : game.catalog().all(KH_KIND_SYSTEM)) {
    game.periods.push_back(system->period);
  }
  game.compiled = std::make_unique<Runtime>(game, game.names, crash_context);
  Runtime& runtime = *game.compiled;
  runtime.compiling = &game;
  runtime.rebuild = rebuild;
  runtime.reports = &diagnostics;
  GameCompiler(game, diagnostics, rebuild).run();
  runtime.compiling = nullptr;
  runtime.rebuild = nullptr;
  runtime.reports = nullptr;
  runtime.report_to(nullptr);
  runtime.text_indexes.clear();
}

}  // namespace kithost
