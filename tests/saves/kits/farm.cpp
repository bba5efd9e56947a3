// Every version of save_farm. CMakeLists.txt sets the macros.

#include <stdexcept>

#include "kit.hpp"

namespace kits::save_farm {

#if FARM_VERSION >= 20
using Plant = Shoot;
using Ripened = Matured;
using Height = Shoot::Field::stature;
constexpr auto harvests = &State::reaped;
#else
using Height = Plant::Field::height;
constexpr auto harvests = &State::harvests;
#endif

class Farm final : public Kit<> {
 public:
  void setup() override {
    fail_in("setup");
    crops_ = world.documents<CropContent>();
  }

  void start() override { ++state().starts; }

  void restored() override {
    fail_in("restored");
#if FARM_VERSION < 20
    if (state().poisoned) throw std::runtime_error("the soil is poisoned");
#endif
  }

  void save(std::vector<std::byte>& /*into*/) override { fail_in("save"); }
  void load(std::span<const std::byte> /*bytes*/) override { fail_in("load"); }

#ifdef FARM_MIGRATES
  void migrate(const kh::Migration& from) override {
    fail_in("migrate");
    state().coins = from.saved["state"]["coins"].as_real() / 100;
    if (config().readsPoison) {
      const bool was_poisoned = from.saved["state"]["poisoned"].as_bool();
      world.each<Shoot::Field::roots>([&](std::int32_t& roots) { roots = was_poisoned ? -1 : 0; });
    }
    const kh::Node plants = from.saved["components"]["plant"];
    world.log("from " + std::string(from.from_version) + ": " + std::to_string(plants.size()) +
              " plants, the first " +
              std::to_string(plants.at(0)["fields"]["height"].as_integer()) + " high; " +
              std::to_string(from.saved["timers"].size()) + " timers");
  }
#endif

  void grow(const kh::Tick& tick) {
    if (static_cast<std::int64_t>(tick.number) == config().autosaveAt)
      world.call(host::SaveGame{.slot = "auto"}).value();
    world.each<Height>([](std::int32_t& height) { height += FARM_GROWTH; });
    state().coins += static_cast<std::int32_t>(config().wage);
  }

  void on(const Ripened& ripened) {
    ++(state().*harvests);
    if (const auto* crop = crops_.find(world.get<Plant>(ripened.plant).crop))
      state().coins += static_cast<std::int32_t>(crop->price);
#if FARM_VERSION == 11
    state().coins += ripened.bonus;
#endif
  }

  void sow(const Sow& args) {
    const kh::Entity plant = world.spawn({.name = args.name}, Plant{.crop = args.crop});
    world.emit_after(10, Ripened{.plant = plant}, {.period = 10, .owner = plant});
  }

  void uproot(const Uproot& args) { world.despawn(args.plant); }

  void spoil() {
    state().coins = -1;
    throw std::runtime_error("spoilt");
  }

 private:
  void fail_in(std::string_view callback) const {
    if (config().failIn == callback) throw std::runtime_error("asked to fail");
  }

  kh::Map<CropContent::Document> crops_;
};

}  // namespace kits::save_farm

KITHOST_KIT(kits::save_farm::Farm)
