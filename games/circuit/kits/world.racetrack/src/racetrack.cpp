#include <algorithm>
#include <tuple>

#include "driving.hpp"

namespace kits::world_racetrack {
namespace {

using game_engine::Transform;
using kh::Entity;
using motion::Body;

/// As 1:02.35.
std::string stopwatch(double seconds) {
  const auto hundredths = static_cast<std::int64_t>(seconds > 0 ? std::min(seconds, 1e9) * 100 : 0);
  const auto two_digits = [](std::int64_t number) {
    return std::to_string(100 + number).substr(1);
  };
  return std::to_string(hundredths / 6000) + ":" + two_digits(hundredths / 100 % 60) + "." +
         two_digits(hundredths % 100);
}

/// Those who have finished by their times, and then the rest by how far they have come.
bool is_ahead(const Entrant& one, const Entrant& other) {
  const auto rank = [](const Entrant& each) {
    const Racer& racer = each.racer;
    return std::tuple(!racer.finished, racer.finished ? racer.lapStart : -racer.distance,
                      each.entity);
  };
  return rank(one) < rank(other);
}

}  // namespace

class Racetrack final : public Kit<Tracks> {
 public:
  void drive(const kh::Tick& tick) {
    for (const Meeting& meeting : meetings({})) {
      if (meeting.race.clock < 0) continue;
      for (const Entrant& own : meeting.field) {
        const Pedals pedals = pedals_of(own, meeting, tick.dt);
        handle(own, pedals, *meeting.track, config(), tick.dt, world.edit<Car>(own.entity),
               world.edit<Body>(own.entity));
      }
    }
  }

  void keep_time(const kh::Tick& tick) {
    for (Meeting& meeting : meetings({})) {
      const double before = meeting.race.clock;
      const double now = meeting.race.clock = world.edit<Race>(meeting.entity).clock += tick.dt;
      const bool is_first = before == -static_cast<double>(config().countdown);
      if (before < 0 && (is_first || std::floor(before) != std::floor(now))) {
        world.emit(Countdown{static_cast<std::int32_t>(std::min(-std::floor(now), 1e6))});
      }
      std::vector<Entity> finishers;
      for (Entrant& own : meeting.field) {
        if (follow(own, meeting, tick.dt)) finishers.push_back(own.entity);
        world.add(own.entity, own.racer);
      }
      announce(finishers, meeting.field);
    }
  }

  kh::Result<> boost(const Boost& args) {
    if (!world.has<Car>(args.target)) return kh::refuse(refusals::not_a_car, "it is not a car");
    const Car::Ref car = world.edit<Car>(args.target);
    car.boost = std::max(car.boost, args.seconds);
    return {};
  }

  [[nodiscard]] kh::Replied get_standings() const {
    return world.reply<GetStandings>(standings<GetStandingsResultItem>());
  }

  [[nodiscard]] kh::Result<kh::Replied> get_standing(const GetStanding& args) const {
    for (const GetStandingResult& row : standings<GetStandingResult>()) {
      if (row.id == args.target) return world.reply<GetStanding>(row);
    }
    return kh::refuse(refusals::not_racing, "it is not in the race");
  }

  [[nodiscard]] kh::Replied get_track(const GetTrack& args) const {
    const Track& track = shared().by_id.at(args.track);
    std::vector<GetTrackResultPointsItem> points;
    for (const Post& post : track.road.posts()) {
      points.push_back({post.at.x, post.at.y, yaw_of(post.way), post.bend});
    }
    return world.reply<GetTrack>({track.road.length(), track.width, points});
  }

  [[nodiscard]] kh::Replied get_land(const GetLand& args) const {
    const auto land = shared().lands.find(args.scene);
    return world.reply<GetLand>(land != shared().lands.end() ? kh::Value(land->second)
                                                             : kh::Value());
  }

 private:
  /// A race and its cars.
  struct Meeting {
    Entity entity;
    Race race;
    const Track* track = nullptr;
    std::vector<Entrant> field;
  };

  [[nodiscard]] std::vector<Meeting> meetings(const kh::Scope& scope) const {
    std::vector<Meeting> all;
    world.each<Entity, const Race>(scope, [&](Entity entity, const Race& race) {
      const Track* track = shared().find(race.track);
      if (track != nullptr && world.scene_of(entity)) all.push_back({entity, race, track, {}});
    });
    for (Meeting& meeting : all) {
      world.each<Entity, const Car, const Racer, const Transform, const Body>(
          {.scene = world.scene_of(meeting.entity)},
          [&](Entity entity, const Car& car, const Racer& racer, const Transform& pose,
              const Body& body) {
            meeting.field.push_back({entity,
                                     car,
                                     racer,
                                     {pose.x, pose.y},
                                     kh::heading_of(pose.yaw),
                                     {body.vx, body.vy}});
          });
    }
    return all;
  }

  [[nodiscard]] Pedals pedals_of(const Entrant& own, const Meeting& meeting, double seconds) const {
    if (!world.has<Rival>(own.entity)) {
      return {*world.call(input::InputsAxis{world.name("steer"), own.entity}),
              *world.call(input::InputsAxis{world.name("throttle"), own.entity}),
              *world.call(input::InputsHeld{world.name("reverse"), own.entity})};
    }
    // It thinks of another lane about every three seconds, so no two races are alike.
    if (world.random().unit() < seconds / 3)
      world.edit<Rival>(own.entity).lane = world.random().unit() * 2 - 1;
    return pilot(own, meeting.field, *meeting.track, seconds, world.edit<Rival>(own.entity));
  }

  /// Gives whether it has just finished. Distance falls when it goes backwards, so a lap counts
  /// only when all of it has been driven.
  bool follow(Entrant& own, const Meeting& meeting, double seconds) const {
    Racer& racer = own.racer;
    const Road& road = meeting.track->road;
    const Bearing bearing = road.locate(own.place, racer.distance, meeting.track->reach + 1);
    const double before = std::exchange(racer.distance, bearing.distance);
    racer.offset = bearing.offset;
    const double line = (racer.lapsDone + 1.0) * road.length();
    if (racer.finished || racer.distance < line || meeting.race.laps <= 0) return false;

    // It crossed at some moment within the tick, which settles a close finish.
    const double late = before < line ? (racer.distance - line) / (racer.distance - before) : 0;
    const double crossed = meeting.race.clock - late * seconds;
    const double lap = crossed - std::exchange(racer.lapStart, crossed);
    racer.bestLap = racer.lapsDone == 0 ? lap : std::min(racer.bestLap, lap);
    racer.lapsDone = std::clamp(racer.lapsDone, 0, meeting.race.laps - 1) + 1;
    racer.finished = racer.lapsDone == meeting.race.laps;
    world.emit(LapDone{own.entity, racer.lapsDone, meeting.race.laps - racer.lapsDone, lap});
    return racer.finished;
  }

  void announce(const std::vector<Entity>& finishers, std::vector<Entrant>& field) const {
    if (finishers.empty()) return;
    std::ranges::sort(field, is_ahead);
    std::int32_t place = 0;
    for (const Entrant& own : field) {
      ++place;
      if (std::ranges::count(finishers, own.entity) == 0) continue;
      world.emit(RaceFinished{own.entity, place, own.racer.lapStart});
      // The computer takes a player's car over, so that it does not block those behind.
      if (!world.has<Rival>(own.entity)) world.add(own.entity, Rival{.skill = 0.7});
    }
  }

  template <class Row>
  [[nodiscard]] std::vector<Row> standings() const {
    std::vector<Meeting> all = meetings({.paused = true});
    if (all.empty()) return {};
    auto& [entity, race, track, field] = all.front();
    std::ranges::sort(field, is_ahead);
    // A value that the host has made outlives this function, as a string would not.
    const auto text_of = [&](const std::string& text) {
      return kh::Text(world.keep(kh::Value(text)).as_text());
    };
    std::vector<Row> rows;
    for (const Entrant& own : field) {
      const Racer& racer = own.racer;
      rows.push_back({.id = own.entity,
                      .driver = own.car.driver,
                      .archetype = world.find<game_engine::Instance>(own.entity)
                                       .value_or(game_engine::Instance{})
                                       .archetype,
                      .place = static_cast<std::int32_t>(rows.size() + 1),
                      .cars = static_cast<std::int32_t>(field.size()),
                      .lap = racer.lapsDone < race.laps ? racer.lapsDone + 1 : race.laps,
                      .laps = race.laps,
                      .finished = racer.finished,
                      .wrongWay = dot(own.heading, track->road.at(racer.distance).way) < -0.3,
                      .speed = std::abs(own.speed()),
                      .time = text_of(stopwatch(racer.finished ? racer.lapStart : race.clock)),
                      .bestLap = text_of(racer.lapsDone > 0 ? stopwatch(racer.bestLap) : "")});
    }
    return rows;
  }
};

}  // namespace kits::world_racetrack

KITHOST_KIT(kits::world_racetrack::Racetrack)
