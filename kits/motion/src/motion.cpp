#include "adapter.hpp"
#include "checks.hpp"
#include "sensing.hpp"
#include "solver.hpp"

namespace kits::motion {

using game_engine::Transform;
using kh::Entity;

class Motion final : public Kit<Checks> {
 public:
  static Checks compile(const kh::Game& /*game*/) { return {}; }

  void move_bodies(const kh::Tick& tick) {
    const kh::List<Entity> stack = world.scene_stack();
    scenes_.assign(stack.begin(), stack.end());
    std::size_t running = 0;
    for (const Entity scene : scenes_) {
      const std::optional<kh::SceneInfo> info = world.scene_info(scene);
      if (!info || info->state != kh::SceneState::running) continue;
      if (running == stages_.size()) stages_.emplace_back();
      step(stages_[running++], scene, tick.dt);
    }
  }

  kh::Result<> set_velocity(const SetVelocity& args, const kh::Call& call) {
    if (!world.has<Body>(args.target)) return no_body();
    const Body::Ref body = world.edit<Body>(args.target);
    if (call.given<SetVelocity::Field::x>()) body.vx = args.x;
    if (call.given<SetVelocity::Field::y>()) body.vy = args.y;
    if (call.given<SetVelocity::Field::spin>()) body.spin = args.spin;
    return {};
  }

  kh::Result<> apply_impulse(const ApplyImpulse& args) {
    if (!world.has<Body>(args.target)) return no_body();
    const Body::Ref body = world.edit<Body>(args.target);
    body.vx = limit_speed(body.vx + args.x / body.mass);
    body.vy = limit_speed(body.vy + args.y / body.mass);
    return {};
  }

  kh::Result<> steer(const Steer& args, const kh::Call& call) {
    if (!world.has<Body>(args.target)) return no_body();
    Vec wanted{args.x, args.y};
    if (call.given<Steer::Field::toward>()) {
      if (!call.given<Steer::Field::speed>()) {
        return kh::refuse(refusals::no_speed, "`toward` needs a `speed`");
      }
      const std::optional<Transform> goal = world.find<Transform>(args.toward);
      if (!goal) return kh::refuse(refusals::nowhere, "what it should head for has no position");
      const auto pose = world.get<Transform>(args.target);
      Vec way{goal->x - pose.x, goal->y - pose.y};
      if (falls(world.get<Body>(args.target))) way.y = 0;
      // Within one tick of the goal it slows, so as not to overshoot.
      wanted = unit(way) * std::min(args.speed, length(way) / world.tick().dt);
    } else if (call.given<Steer::Field::speed>()) {
      wanted = wanted * (args.speed / std::max(length(wanted), 1.0));
    }
    const Body::Ref body = world.edit<Body>(args.target);
    body.steering = true;
    body.steerX = limit_speed(wanted.x);
    body.steerY = limit_speed(wanted.y);
    return {};
  }

  kh::Result<> drop_through(const DropThrough& args) {
    if (!world.has<Body>(args.target)) return no_body();
    world.edit<Body>(args.target).dropping = true;
    return {};
  }

  [[nodiscard]] bool is_grounded(const IsGrounded& args) const {
    const std::optional<Body> body = world.find<Body>(args.target);
    if (!body || !falls(*body)) return false;
    const bool is_rising = body->vy * gravity_for(body->gravityScale, gravity()).down() < 0;
    // The sum of three ticks of a thirtieth may be a little over a tenth.
    const bool is_recent = body->airTime > 0 && body->airTime <= args.grace + 1e-9;
    return !is_rising && (body->grounded || is_recent);
  }

  [[nodiscard]] kh::Result<GetPoseResult> get_pose(const GetPose& args) const {
    const std::optional<Body> body = world.find<Body>(args.target);
    if (!body) return no_body();
    const auto pose = world.get<Transform>(args.target);
    const double back = 1 - args.alpha;
    return GetPoseResult{pose.x + (body->previousX - pose.x) * back,
                         pose.y + (body->previousY - pose.y) * back,
                         pose.yaw + kh::wrap_degrees(body->previousYaw - pose.yaw) * back};
  }

  [[nodiscard]] bool in_sensor(const InSensor& args) const {
    const std::optional<Collider> collider = world.find<Collider>(args.sensor);
    return collider && collider->sensor && std::ranges::count(collider->inside, args.target) != 0;
  }

  kh::Result<CastRayResult> cast_ray(const CastRay& args) {
    const std::optional<Transform> pose = world.find<Transform>(args.target);
    const Entity scene = scene_around(args.target);
    if (!pose || !scene) return kh::refuse(refusals::nowhere, "it does not stand in a scene");
    Space& space = ray_space_;
    space.clear();
    each_scope(scene, [&](const kh::Scope& scope) { gather(world, scope, {}, space); });
    const Collider own = world.find<Collider>(args.target).value_or(Collider{});
    const Solid ray{
        .shape = {.middle = {pose->x, pose->y}}, .layer = own.layer, .ignores = own.ignores};
    const Vec move = kh::heading_of(pose->yaw + args.turn) * args.reach;
    const Vec end = ray.shape.middle + move;
    CastRayResult first{.distance = args.reach, .x = end.x, .y = end.y};
    const auto consider = [&](const Solid& solid, bool is_one_way, const Tile& tile) {
      if (solid.entity == args.target || !ray.heeds(solid)) return;
      const std::optional<Impact> hit =
          sweep(ray.shape, move, solid.shape, tile.exists ? fine : rough);
      if (!hit || !(hit->share * args.reach < first.distance)) return;
      if (is_one_way &&
          !rests_on_top(gap_between(ray.shape, solid.shape).distance, hit->normal, least_rise()))
        return;
      first = {solid.entity,  hit->share * args.reach,
               hit->point.x,  hit->point.y,
               hit->normal.x, hit->normal.y,
               tile.exists,   tile.kind,
               tile.x,        tile.y};
    };
    for (const Wall& wall : space.walls) consider(wall, wall.is_one_way, {});
    for (const Wall& lift : space.lifts) consider(lift, lift.is_one_way, {});
    for (const Mover& mover : space.movers) {
      if (!mover.is_lift) consider(mover, false, {});
    }
    open_tiles(scene);
    tiles_.each_stretch(ray.shape.bounds(), move, [&](const Bounds& area, double share) {
      space.walls.clear();
      tiles_.collect(area, ray, space.walls);
      for (const Wall& wall : space.walls) consider(wall, wall.is_one_way, wall.tile);
      return first.distance >= share * args.reach;
    });
    return first;
  }

  void on(const BodyAdded& added) { forget_previous_pose(added.entity); }
  void on(const game_engine::Teleported& jump) { forget_previous_pose(jump.entity); }

 private:
  /// One for each running scene, so that each keeps its tree of walls from tick to tick.
  struct Stage {
    Space space;
    Solver solver;
    Sensing sensing;
  };

  static kh::Refusal no_body() { return kh::refuse(refusals::no_body, "it has no body to move"); }

  /// The world's own entities stand in the level.
  template <class Visit>
  void each_scope(Entity scene, const Visit& visit) const {
    visit(kh::Scope{.scene = scene});
    if (scene != kh::world_entity && scene == scene_around(kh::world_entity)) {
      visit(kh::Scope{.scene = kh::world_entity});
    }
  }

  [[nodiscard]] Gravity gravity() const { return {config().gravity, config().maxFallSpeed}; }

  [[nodiscard]] bool falls(const Body& body) const {
    return !body.kinematic && gravity_for(body.gravityScale, gravity()).acts();
  }

  /// With a little to spare, so that a slope of exactly `maxSlope` is ground.
  [[nodiscard]] double least_rise() const { return kh::heading_of(config().maxSlope).x - 1e-5; }

  void open_tiles(Entity scene) { tiles_.open(world, config().tileWalls ? scene : Entity{}); }

  [[nodiscard]] Entity scene_around(Entity entity) const {
    return *world.call(game_engine::SpaceSceneOf{.entity = entity});
  }

  void step(Stage& stage, Entity scene, double seconds) {
    open_tiles(scene);
    const Conditions conditions{seconds, gravity(), tiles_.exists()};
    stage.space.clear();
    stage.space.least_rise = least_rise();
    each_scope(scene,
               [&](const kh::Scope& scope) { gather(world, scope, conditions, stage.space); });
    for (const Blow& blow : stage.solver.step(stage.space, tiles_, seconds)) {
      if (blow.speed < config().contactSpeed) continue;
      world.emit(Contact{blow.entity, blow.other, blow.point.x, blow.point.y, blow.normal.x,
                         blow.normal.y, blow.speed, blow.tile.exists, blow.tile.kind, blow.tile.x,
                         blow.tile.y});
    }
    auto next = stage.space.movers.cbegin();
    each_scope(scene, [&](const kh::Scope& scope) { scatter(world, scope, conditions, next); });
    stage.sensing.report(world, stage.space, seconds);
  }

  void forget_previous_pose(Entity entity) const {
    if (!world.has<Body>(entity)) return;
    const auto pose = world.get<Transform>(entity);
    const Body::Ref body = world.edit<Body>(entity);
    body.previousX = pose.x;
    body.previousY = pose.y;
    body.previousYaw = pose.yaw;
  }

  std::vector<Stage> stages_;
  std::vector<Entity> scenes_;
  TileMap tiles_;
  Space ray_space_;
};

}  // namespace kits::motion

KITHOST_KIT(kits::motion::Motion)
