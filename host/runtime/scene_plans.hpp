#pragma once

#include <kithost/abi/scenes.h>

#include <map>
#include <set>
#include <span>
#include <string>

#include "project/project.hpp"

namespace kithost {

/// What a kit has declared of one scene.
struct ScenePlan {
  kh_name kind = 0;
  kh_name role = 0;
  Location location;             ///< Of its document.
  std::set<std::string> assets;  ///< Files under content/assets/.
  std::string kit;               ///< Whose config it changes. Empty for none.
  Value config;
  bool stops_time = false;
};

class ScenePlans {
 public:
  [[nodiscard]] const std::map<kh_name, ScenePlan>& all() const { return plans_; }
  [[nodiscard]] const ScenePlan* find(kh_name id) const {
    const auto found = plans_.find(id);
    return found != plans_.end() ? &found->second : nullptr;
  }
  [[nodiscard]] bool has_any_config() const { return has_any_config_; }

  /// Works out its assets from `uses`, which is as in `kh_scene_plan`.
  void add(kh_name id, ScenePlan plan, std::span<const Reference> uses, const Project& project);
  /// For a plan that has its assets already.
  void put(kh_name id, ScenePlan plan);

  Value flow = Value::map();  ///< As `flow_of` gives it, without `scenes`.

 private:
  std::map<kh_name, ScenePlan> plans_;
  bool has_any_config_ = false;
};

}  // namespace kithost
