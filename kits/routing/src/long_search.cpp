#include "long_search.hpp"

#include <algorithm>

namespace kits::routing {
namespace {

constexpr std::int32_t largest_map = 4096;
constexpr std::int32_t most_slack = 64;

Question question_in(const RouteSearch& stored) {
  return {.map_size = {stored.mapWidth, stored.mapHeight},
          .walker_size = {stored.width, stored.height},
          .start = {stored.fromX, stored.fromY},
          .goal = {stored.toX, stored.toY},
          .slack = stored.slack,
          .diagonal = stored.diagonal,
          .avoids_walkers = !stored.throughWalkers};
}

}  // namespace

bool LongSearch::has_begun(const RouteSearch& stored) {
  const Question question = question_in(stored);
  const auto is_on_map = [&](Tile tile) {
    return tile.x >= 0 && tile.y >= 0 && tile.x < stored.mapWidth && tile.y < stored.mapHeight;
  };
  const auto is_a_size = [](Tile size) {
    return std::min(size.x, size.y) > 0 && std::max(size.x, size.y) <= largest_map;
  };
  return is_a_size(question.map_size) && is_a_size(question.walker_size) &&
         is_on_map(question.start) && is_on_map(question.goal) && stored.slack >= 0 &&
         stored.slack <= most_slack && stored.survey.size() == survey_size(question.map_size);
}

void LongSearch::begin(const kh::World& world, const Question& question, kh::Name passage) {
  const Survey survey = survey_map(world, question);
  world.add(question.walker, RouteSearch{.since = world.get<RouteSearch>(question.walker).since,
                                         .passage = passage,
                                         .fromX = question.start.x,
                                         .fromY = question.start.y,
                                         .toX = question.goal.x,
                                         .toY = question.goal.y,
                                         .width = std::min(question.walker_size.x, largest_map),
                                         .height = std::min(question.walker_size.y, largest_map),
                                         .slack = question.slack,
                                         .diagonal = question.diagonal,
                                         .mapWidth = question.map_size.x,
                                         .mapHeight = question.map_size.y,
                                         .survey = survey});
}

Answer LongSearch::go_on(const kh::World& world, const Config& config, kh::Entity walker) {
  const RouteSearch stored = world.get<RouteSearch>(walker);
  const std::int64_t limit = config.searchLimit;
  const std::int64_t target =
      std::min(std::clamp<std::int64_t>(stored.visited, 0, limit) + config.searchPerTick, limit);
  const Question question = question_in(stored);
  if (question_ != question || search_.visited() >= target ||
      !std::ranges::equal(survey_, stored.survey)) {
    question_ = question;
    survey_ = stored.survey.to_vector();
    search_.begin(world, question, &survey_);
  }

  Answer answer = search_.run_until(target);
  if (answer == Answer::unfinished && target < limit) {
    world.edit<RouteSearch>(walker).visited = target;
    return answer;
  }
  if (answer == Answer::unfinished) answer = search_.settle() ? Answer::found : Answer::no_path;
  question_.reset();
  if (answer == Answer::found || !search_.begin_through_walkers()) return answer;
  const RouteSearch::Ref again = world.edit<RouteSearch>(walker);
  again.throughWalkers = true;
  again.visited = 0;
  return Answer::unfinished;
}

}  // namespace kits::routing
