#include <algorithm>

#include "driving.hpp"

namespace kits::world_racetrack {
namespace {

constexpr double reverse_speed = 7;
/// A key is all or nothing, so the wheel takes a moment to follow. These are locks in a second.
constexpr double turning_in = 7;
constexpr double straightening = 12;

double towards(double from, double to, double most) {
  return from + std::min(std::max(to - from, -most), most);
}

double next_speed(const Car& car, const Pedals& pedals, double speed, double top, double seconds) {
  if (pedals.reverse)
    return towards(speed, -reverse_speed, (speed > 0 ? car.brakes : car.power) * seconds);
  if (pedals.throttle < 0) return towards(speed, 0, -pedals.throttle * car.brakes * seconds);
  const double thrust = car.boost > 0 ? 2.5 : pedals.throttle;
  const double air =
      speed * std::abs(speed) / (top * top) * std::max(thrust, speed > top ? 1 : 0.3);
  return towards(speed + car.power * (thrust - air) * seconds, 0, thrust > 0 ? 0 : 2 * seconds);
}

/// A blow gives a body no spin, so this is the spin with which a barrier turns a car's nose aside.
double glance(const Entrant& own, const Track& track) {
  const Vec way = track.road.at(own.racer.distance).way;
  const double outwards = cross(way, own.heading);
  if (std::abs(own.racer.offset) < track.reach - 1.35 || outwards * own.racer.offset <= 0) return 0;
  return outwards * (dot(way, own.heading) < -0.3 ? 300 : -300);
}

}  // namespace

double turn_rate(const Car& car, double speed) {
  // It needs some speed to turn at all, and has half its agility at 16.
  return car.agility * std::clamp(speed / 6, -1.0, 1.0) / (1 + speed * speed / (16 * 16));
}

void handle(const Entrant& was, const Pedals& pedals, const Track& track, const Config& config,
            double seconds, const Car::Ref& car, const motion::Body::Ref& body) {
  const bool is_on_road = std::abs(was.racer.offset) < track.width / 2 + 0.4;
  const double top = car.topSpeed * (car.boost > 0 ? config.boostSpeed
                                     : is_on_road  ? 1
                                                   : config.vergeSpeed);
  const double slide = cross(was.heading, was.velocity);
  const double slide_left = slide / (1 + car.grip * seconds);
  // The tyres turn half of the slide that they stop into speed, or every bend would be a brake.
  const double unscrubbed =
      std::sqrt(dot(was.velocity, was.velocity) - slide_left * slide_left + 1e-9);
  const double kept =
      std::abs(was.speed()) > 1 ? std::copysign(unscrubbed, was.speed()) : was.speed();
  const double speed = next_speed(was.car, pedals, (was.speed() + kept) / 2, top, seconds);

  const bool turns_in = (pedals.steer - car.wheel) * car.wheel >= 0;
  car.wheel = towards(car.wheel, pedals.steer, (turns_in ? turning_in : straightening) * seconds);
  const Vec velocity = was.heading * speed + right_of(was.heading) * slide_left;
  body.vx = velocity.x;
  body.vy = velocity.y;
  // With the throttle down it can always creep round, so that a wall cannot hold it.
  const double rolling = pedals.throttle > 0 && speed > -1 ? std::max(speed, 2.5) : speed;
  body.spin = car.wheel * turn_rate(was.car, rolling) + (pedals.reverse ? 0 : glance(was, track));

  car.mood = car.boost > 0                           ? names::boosting
             : !is_on_road && std::abs(speed) > 4    ? names::dusty
             : pedals.reverse || pedals.throttle < 0 ? names::braking
                                                     : names::cruising;
  car.boost = std::max(car.boost - seconds, 0.0);
  const double revs =
      0.6 + 1.2 * std::abs(speed) / car.topSpeed + 0.25 * std::max(pedals.throttle, 0.0);
  car.revs = towards(car.revs, revs, 2 * seconds);
}

}  // namespace kits::world_racetrack
