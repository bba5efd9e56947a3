#include "sensing.hpp"

namespace kits::motion {

void Sensing::report(const kh::World& world, const Space& space, double seconds) {
  if (space.sensors.empty()) return;
  find_touches(space, seconds);
  kh::Entity last;
  for (const Sensor& sensor : space.sensors) {
    // A fence comes as one sensor for each segment.
    if (std::exchange(last, sensor.entity) != sensor.entity) report_one(world, sensor.entity);
  }
}

void Sensing::find_touches(const Space& space, double seconds) {
  bounds_.clear();
  for (const Sensor& sensor : space.sensors) {
    bounds_.push_back(sensor.shape.bounds().swept(sensor.velocity * seconds));
  }
  tree_.hold(bounds_);
  touches_.clear();
  for (const Leg& leg : space.legs) {
    const Mover& mover = space.movers[leg.mover];
    Shape shape = mover.shape;
    shape.middle = leg.from;
    tree_.each_in(shape.bounds().swept(leg.move), [&](std::uint32_t index) {
      const Sensor& sensor = space.sensors[index];
      if (!sensor.is_awake || !sensor.heeds(mover)) return;
      const Shape area = sensor.shape.moved(sensor.velocity * leg.start);
      const Vec move = leg.move - sensor.velocity * (leg.end - leg.start);
      const bool ends_inside = gap_between(shape.moved(move), area).distance < skin;
      if (ends_inside || gap_between(shape, area).distance < 0 || sweep(shape, move, area)) {
        touches_.push_back({sensor.entity, mover.entity, ends_inside && leg.end == seconds});
      }
    });
  }
  std::ranges::sort(touches_);
}

void Sensing::report_one(const kh::World& world, kh::Entity sensor) {
  const kh::List<kh::Entity> inside = world.get<Collider>(sensor).inside;
  before_.assign(inside.begin(), inside.end());
  std::ranges::sort(before_);
  known_ = before_;
  now_.clear();
  kh::Entity last;
  for (const Touch& touch : std::ranges::equal_range(touches_, sensor, {}, &Touch::sensor)) {
    if (touch.stays && (now_.empty() || now_.back() != touch.body)) now_.push_back(touch.body);
    if (std::exchange(last, touch.body) == touch.body) continue;
    if (std::ranges::binary_search(before_, touch.body)) continue;
    world.emit(SensorEnter{sensor, touch.body});
    known_.push_back(touch.body);
  }
  for (const kh::Entity body : known_) {
    if (!std::ranges::binary_search(now_, body) && world.alive(body)) {
      world.emit(SensorLeave{sensor, body});
    }
  }
  if (now_ != before_) world.assign<Collider::Field::inside>(sensor, now_);
}

}  // namespace kits::motion
