#include <array>
#include <limits>

#include "kit.hpp"

namespace kits::save_rich {

// It takes nothing in its world for granted, so any save that the host accepts can be played.
class Rich final : public Kit<> {
 public:
  void setup() override {
    for (const auto& entry : world.documents<SpeciesContent>())
      species_.push_back({entry.key, entry.value.size});
  }

  void start() override {
    const kh::Entity hero = world.spawn({.name = world.name("hero")}, Creature{}, Marked{});
    give_sample(hero);
    give_bag(hero);
    world.edit<Sample>(hero).precise = std::numeric_limits<double>::quiet_NaN();
    world.spawn({.name = world.name("pet"), .parent = hero}, Creature{.rival = hero});
    world.set(world.path("hero.stamina"), 100);
    world.set(world.path("story.chapter"), "first");
    state().favourite = hero;

    add_scene("meadow", kh::SceneState::running);
    add_scene("menu", kh::SceneState::paused);
    add_scene("cellar", kh::SceneState::dormant);
    for (std::int64_t i = 0; i < config().population; ++i) be_born();
    alarm({.delay = 5, .period = 7});
    write({.line = "día uno"});
  }

  void save(std::vector<std::byte>& into) override {
    for (const char c : ledger_) into.push_back(static_cast<std::byte>(c));
  }

  void load(std::span<const std::byte> bytes) override {
    ledger_.clear();
    for (const std::byte each : bytes) ledger_ += static_cast<char>(each & std::byte{0x7f});
  }

  void drift(const kh::Tick& tick) {
    const double step = config().speed * tick.dt;
    world.each<Position>([&](Position::Ref position) {
      position.x += static_cast<float>(step);
      position.y -= step;
    });
  }

  void churn() { stir({}); }

  void on(const Rang& rang) {
    state().rings = wrapping_next(state().rings);
    if (world.has<Position>(rang.who)) world.edit<Position>(rang.who).y += dice("rings").unit();
  }

  void stir(const Stir& args) {
    for (int i = 0; i < args.times; ++i) {
      state().stirs = wrapping_next(state().stirs);
      change(any_creature());
    }
  }

  void breed(const Breed& args) {
    for (int i = 0; i < args.count; ++i) be_born();
  }

  void cull(const Cull& args) {
    for (int i = 0; i < args.count; ++i) {
      const kh::Entity victim = any_creature();
      if (victim && !world.name_of(victim).is("hero")) world.despawn(victim);
    }
  }

  void shift() {
    const char* id = any_of(scene_ids);
    const auto next = static_cast<kh::SceneState>(dice("scenes").below(4));
    const bool is_visible = dice("scenes").chance(0.5);
    if (const kh::Entity scene = world.scene(world.name(id))) {
      world.change_scene(scene, next, is_visible);
    } else {
      add_scene(id, kh::SceneState::running);
    }
  }

  void alarm(const Alarm& args) {
    const Rang rang{.word = "alarm", .mood = new_name()};
    state().lastAlarm = world.emit_after(args.delay, rang, {.period = args.period});
  }

  void write(const Write& args) {
    constexpr std::size_t longest = 4;
    std::vector<StateDiaryItem> diary = state().diary.to_vector();
    if (diary.size() >= longest) diary.erase(diary.begin());
    diary.push_back({static_cast<std::int64_t>(world.tick().number), args.line, new_name()});
    world.assign<State::Field::diary>(diary);
    ledger_ += std::to_string(args.line.view().size()) + ";";
  }

  [[nodiscard]] std::string ledger() const { return ledger_; }

 private:
  struct Species {
    kh::Name id;
    double size;
  };

  static constexpr std::array scene_ids = {"meadow", "menu", "cellar", "attic"};

  static std::int64_t wrapping_next(std::int64_t count) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(count) + 1);
  }

  [[nodiscard]] kh::Random dice(const char* stream) const {
    return world.random(world.name(stream));
  }

  template <class Items>
  [[nodiscard]] typename Items::value_type any_of(const Items& items) const {
    if (items.empty()) return {};
    return items[world.random().below(items.size())];
  }

  [[nodiscard]] std::string new_word() const {
    return "word" + std::to_string(dice("words").below(1000));
  }
  [[nodiscard]] kh::Name new_name() const { return world.name(new_word()); }

  [[nodiscard]] kh::Entity any_creature() const {
    std::vector<kh::Entity> all;
    world.each<kh::Entity, kh::With<Creature>>(kh::everywhere,
                                               [&](kh::Entity each) { all.push_back(each); });
    return any_of(all);
  }

  [[nodiscard]] kh::Entity any_scene() const { return world.scene(world.name(any_of(scene_ids))); }

  void add_scene(const char* id, kh::SceneState first_state) {
    const kh::Entity scene = world.create_scene(world.name(id));
    const kh::Entity door = world.spawn({.name = world.name("door"), .scene = scene}, Position{});
    world.emit_after(4, Rang{.who = door, .word = id}, {.period = 9, .owner = door});
    world.change_scene(scene, first_state);
  }

  void be_born() {
    const Species species = any_of(species_);
    const Creature creature{species.id, species.size, state().favourite};
    const kh::Entity born = world.spawn({.scene = any_scene()}, creature);
    if (dice("births").chance(0.3)) give_sample(born);
    if (dice("births").chance(0.3)) give_bag(born);
  }

  void give_sample(kh::Entity entity) {
    const std::uint64_t bits = dice("samples").bits();
    const std::string note = new_word() + " \"ü\"\n";
    const std::vector<std::int32_t> scores(bits % 4, static_cast<std::int32_t>(bits >> 8U));
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::array singles = {nan, -nan, -0.0F, std::numeric_limits<float>::infinity(), 0.1F};
    const std::array<kh::Value, 5> values = {kh::Value(), true, 7, 2.5, note};
    world.add(entity, Sample{.flag = bits % 2 == 0,
                             .tiny = static_cast<std::uint8_t>(bits),
                             .small = static_cast<std::uint16_t>(bits),
                             .whole = static_cast<std::int32_t>(bits),
                             .natural = static_cast<std::uint32_t>(bits),
                             .wide = static_cast<std::int64_t>(bits),
                             .single = any_of(singles),
                             .precise = kh_random_unit(bits),
                             .tag = new_name(),
                             .other = entity,
                             .note = note,
                             .scores = scores,
                             .anything = any_of(values)});
  }

  void give_bag(kh::Entity entity) {
    const std::string label = new_word();
    const std::array<kh::Text, 2> marks = {label, ""};
    const std::array<BagSlotsItem, 2> slots = {{{new_name(), label, 0.5F, marks}, {}}};
    world.add(entity, Bag{slots});
  }

  void rename(kh::Entity entity) {
    const std::string name = "named" + std::to_string(entity.handle());
    if (!world.name_of(entity) && !world.entity(name)) world.set_name(entity, world.name(name));
  }

  void change(kh::Entity entity) {
    const std::uint64_t choice = world.random().below(14);
    if (!entity || choice == 0) return be_born();
    const std::string word = new_word();
    switch (choice) {
      case 1:
      case 2: return cull({});
      case 3: return give_sample(entity);
      case 4: return give_bag(entity);
      case 5:
        if (!world.remove<Marked>(entity)) world.add<Marked>(entity);
        return;
      case 6: world.spawn({.parent = entity}, Creature{}); return;
      case 7: return rename(entity);
      case 8: world.set(world.path("self.nickname"), word, entity); return;
      case 9: world.set(world.path("story.word"), word); return;
      case 10: {
        const std::uint64_t period = dice("timers").below(3) * 5;
        const Rang rang{.who = entity, .word = word, .mood = new_name()};
        world.emit_after(period + 2, rang, {.period = period, .owner = entity});
        return;
      }
      case 11: return shift();
      case 12: return write({.line = word});
      default:
        world.assign<State::Field::motto>(word);
        world.assign<State::Field::anything>(word);
        state().favourite = entity;
    }
  }

  std::vector<Species> species_;
  std::string ledger_;
};

}  // namespace kits::save_rich

KITHOST_KIT(kits::save_rich::Rich)
