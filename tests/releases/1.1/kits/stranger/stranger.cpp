#include <array>

#include "kit.hpp"

namespace kits::stranger {

class Stranger final : public Kit<> {
 public:
  static void compile(const kh::Game& game) {
    const kh::Api& api = game.api();
    for (const auto& [id, document] : game.documents_of("scene").members()) {
      const std::array uses{kh_use{kh::Text("stranger.scene").raw(), kh::Text(id.as_text()).raw()}};
      kh_scene_plan plan{};
      plan.size = sizeof plan;
      plan.id = id.as_name().hash();
      plan.uses = kh::List<kh_use>(uses).raw();
      api.check(api.scenes->declare(api.context, &plan));
    }
    kh_flow flow{};
    flow.size = sizeof flow;
    flow.start = game.config<Config>().sceneFlow.start.hash();
    api.check(api.scenes->declare_flow(api.context, &flow));
  }

  void start() override {
    const kh::Api& api = world.api();
    if (!config().sceneFlow.start) return;
    kh_entity scene = 0;
    api.check(api.scenes->create(api.context, config().sceneFlow.start.hash(), &scene));
    api.check(api.scenes->change(api.context, scene, KH_SCENE_RUNNING, 1));
  }

  [[nodiscard]] GetChartResult get_chart(const GetChart& args) const {
    const kh::Node lines = world.documents<ChartContent>().source[world.view(args.scene)]["lines"];
    return {static_cast<std::int32_t>(lines.at(0).as_text().size()),
            static_cast<std::int32_t>(lines.size())};
  }
};

}  // namespace kits::stranger

KITHOST_KIT(kits::stranger::Stranger)
