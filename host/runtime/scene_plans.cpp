#include "runtime/scene_plans.hpp"

#include "documents/accents.hpp"
#include "project/content_schemas.hpp"
#include "runtime/game.hpp"

namespace kithost {
namespace {

class AssetFinder {
 public:
  AssetFinder(const Project& project, const Declaration* scene_kind, std::set<std::string>& assets)
      : project_(project), scene_kind_(scene_kind), assets_(assets) {}

  void follow(const Reference& use, const Manifest* viewer) {
    if (use.kind == asset_kind) {
      const auto files = project_.assets.find(compose_accents(use.id));
      if (files != project_.assets.end())
        assets_.insert(files->second.begin(), files->second.end());
      return;
    }
    const Declaration* kind = project_.catalog.search(KH_KIND_CONTENT, use.kind, viewer).found;
    if (kind == nullptr || (kind == scene_kind_ && !seen_.empty())) return;
    if (const auto [target, is_new] = seen_.insert(target_of(*kind, use.id)); is_new) {
      waiting_.push_back(*target);
    }
  }

  // A list rather than recursion, since a chain of documents may be very long.
  void finish() {
    while (!waiting_.empty()) {
      const auto references = project_.references.find(waiting_.back());
      waiting_.pop_back();
      if (references == project_.references.end()) continue;
      for (const auto& [reference, viewer] : references->second) follow(reference, viewer);
    }
  }

 private:
  const Project& project_;
  const Declaration* scene_kind_;
  std::set<std::string>& assets_;
  std::set<std::string> seen_;
  std::vector<std::string> waiting_;
};

}  // namespace

void ScenePlans::add(kh_name id, ScenePlan plan, std::span<const Reference> uses,
                     const Project& project) {
  const Declaration* own_kind =
      uses.empty() ? nullptr : project.catalog.search(KH_KIND_CONTENT, uses[0].kind).found;
  if (own_kind != nullptr) {
    const Member* own = project.documents[project.catalog.index_of(*own_kind)].member(uses[0].id);
    if (own != nullptr) plan.location = own->key_location;
  }
  AssetFinder finder(project, own_kind, plan.assets);
  for (const Reference& use : uses) finder.follow(use, nullptr);
  finder.finish();
  put(id, std::move(plan));
}

void ScenePlans::put(kh_name id, ScenePlan plan) {
  has_any_config_ = has_any_config_ || !plan.kit.empty();
  plans_.insert_or_assign(id, std::move(plan));
}

Value flow_of(const Game& game) {
  const auto word = [&](kh_name name) {
    return name != 0 ? Value(game.names.text(name)) : Value();
  };
  std::map<std::string, const ScenePlan*> by_id;
  for (const auto& [id, plan] : game.scenes.all()) by_id.emplace(game.names.text(id), &plan);
  Value scenes = Value::map();
  for (const auto& [id, plan] : by_id) {
    Value assets = Value::list();
    for (const std::string& file : plan->assets) assets.push_back(file);
    scenes.set(id, Value::map({{"kind", word(plan->kind)},
                               {"role", word(plan->role)},
                               {"file", plan->location.file ? plan->location.file->path : Value()},
                               {"assets", assets}}));
  }
  Value flow = game.scenes.flow;
  flow.set("scenes", std::move(scenes));
  return flow;
}

}  // namespace kithost
