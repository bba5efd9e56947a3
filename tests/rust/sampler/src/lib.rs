#![deny(unsafe_code)]

mod kit {
    include!(concat!(env!("OUT_DIR"), "/api.rs"));
}
use kit::*;
use std::cell::Cell;
// The components `option` and `vec` have taken these names.
use std::{option::Option, vec::Vec};

struct Ores {
    all: Map<OreDocument>,
    members: Vec<String>,
}

impl Shared for Ores {
    fn compile(game: &Game) -> Ores {
        for (id, ore) in game.document_sources::<OreContent>().members() {
            if ore.get("weight").as_real() < 0.0 {
                let message = format!("{} weighs less than nothing", id.as_text());
                game.error(ore.get("weight"), codes::NEGATIVE_WEIGHT, &message, "use 0");
            }
        }
        let tagged = game.excerpts_of("ore", "tags").get("iron");
        assert!(tagged.get("tags").is_list() && !tagged.get("weight").exists());
        let schema = Value::map([("type", "integer".into()), ("default", 7.into())]);
        game.declare_setting("volume", &schema);
        let (all, members) = (game.documents::<OreContent>(), Vec::new());
        Ores { all, members }
    }

    fn finish(&mut self, _: &Game) {
        self.members.push("finished".into());
    }

    fn sums_enroll(&mut self, _: &Game, args: SumsEnroll) -> Result<i32> {
        self.members.push(args.member);
        Ok(self.members.len() as i32)
    }
}

#[derive(Default)]
struct Sampler {
    /// State that is kept outside the world, through `Save`.
    mornings: Cell<u8>,
    grams: Option<Path>,
}

impl Kit for Sampler {
    type Shared = Ores;

    fn setup(&mut self, world: &World<Ores>) {
        self.grams = Some(world.path("sampler.grams"));
    }

    fn drift(&self, world: &mut World<Ores>, _: Tick) {
        let columns = (Position::X, Without::<Frozen>::default(), Velocity::DX);
        world.runs(columns, |_, (x, (), dx)| {
            x.iter_mut().zip(dx).for_each(|(x, dx)| *x += *dx);
        });
    }

    fn populate(&self, world: &mut World<Ores>) -> Result<Vec<Entity>> {
        let at = |x| Position { x, y: 2.0 };
        let movers = [1.0, 2.0].map(|dx| (at(10.0 * dx), Velocity { dx }));
        let mut made = world.spawn_many(SpawnOptions::default(), &movers);
        let options = SpawnOptions {
            parent: made[0],
            ..Default::default()
        };
        made.push(world.spawn_with(options, (Frozen {}, Velocity::default(), at(30.0))));
        made.push(world.spawn(Position::default()));
        assert_eq!(world.children_of(made[0]), [made[2]]);
        Ok(made)
    }

    // Everything here would move or free a column, if the loop held a reference into one.
    fn rearrange(&self, world: &mut World<Ores>) -> Result {
        type Row = (Position, Option<Velocity>, Option<Frozen>);
        world.each_mut(|world, entity, (at, speed, frozen): &mut Row| {
            for _ in 0..300 {
                let passing = world.spawn(Position::default());
                world.despawn(passing);
            }
            let twice = world.call(SumsTwice {
                number: at.x as i32,
            });
            world.set_field(entity, Position::Y, -1.0);
            at.x = twice.unwrap() as f32;
            *frozen = None;
            speed.get_or_insert(Velocity { dx: 5.0 });
        });
        Ok(())
    }

    fn survey(&self, world: &World<Ores>) -> Result<String> {
        let mut seen = Vec::new();
        world.each(|entity, (at, _): (Position, Without<Frozen>)| {
            let dx = world.field(entity, Velocity::DX);
            seen.push(format!("{} {} {dx:?}", at.x, at.y));
        });
        seen.sort();
        Ok(seen.join("; "))
    }

    fn pack(&self, world: &mut World<Ores>, args: Pack) -> Result<PackResult> {
        let owner = world.spawn(Bag::default());
        world.get_mut::<Bag>(owner).unwrap().extra = args.extra;
        let before = world.get::<Bag>(owner).unwrap();
        world.each_mut(|_, _, bag: &mut Bag| {
            let (title, counts) = (std::mem::take(&mut bag.label), vec![1, 2, 300]);
            let wet = true;
            bag.slots.push(BagSlotsItem { title, wet, counts });
            bag.label = args.label.clone();
        });
        let bag = world.get::<Bag>(owner).unwrap();
        world.despawn(owner);
        assert!(world.get::<Bag>(owner).is_none() && before.label == "plain");
        let total = |slot: BagSlotsItem| PackResultSlotsItem {
            title: slot.title,
            total: slot.counts.into_iter().map(i32::from).sum(),
        };
        Ok(PackResult {
            label: bag.label,
            slots: bag.slots.into_iter().map(total).collect(),
            extra: bag.extra,
            gave_extra: world.caller().gave(Pack::EXTRA),
        })
    }

    fn trade(&self, world: &mut World<Ores>, args: Trade) -> Result<String> {
        let deal = world.ask(BeforeTrade {
            item: args.item,
            price: 10,
            remark: "fair".into(),
        })?;
        world.state_mut().grams += deal.price;
        Ok(format!("{} {}", deal.price, deal.remark))
    }

    // The host calls this while `trade` is running.
    fn on_before_trade(&self, world: &World<Ores>, hook: &mut BeforeTrade) -> Result {
        if hook.item == names::PLUM {
            return refuse(refusals::CANCELLED, "no plums");
        }
        if hook.item.is("pear") {
            hook.price *= 2;
            hook.remark += &format!(" for a {}", world.text(hook.item));
        }
        Ok(())
    }

    fn on_before_sleep(&self, _: &World<Ores>, _: &mut calendar::BeforeSleep) -> Result {
        Ok(())
    }

    fn ring(&self, world: &mut World<Ores>, args: Ring) -> Result<i64> {
        world.cancel(world.state().alarm);
        let words = world.config().greeting.clone();
        let alarm = world.emit_after(args.delay.into(), Bell { words });
        world.set_state_field(State::ALARM, alarm);
        Ok(world.remaining(alarm).unwrap() as i64)
    }

    fn on_bell(&self, world: &mut World<Ores>, event: Bell) {
        let (words, tick) = (event.words, world.tick().number as i64);
        world.state_mut().motto += &words;
        world.emit(Heard { words, tick });
    }

    fn on_day_start(&self, _: &mut World<Ores>, _: calendar::DayStart) {
        self.mornings.set(self.mornings.get().wrapping_add(1));
    }

    fn on_weather_change(&self, _: &mut World<Ores>, _: weather::WeatherChange) {}

    fn roll(&self, world: &mut World<Ores>) -> Result<RollResult> {
        let (dice, ores) = (world.random_stream(world.name("dice")), &world.shared().all);
        Ok(RollResult {
            ore: world.random().pick(ores, |(_, ore)| ore.weight).unwrap().0,
            die: dice.between(1, 6),
            unit: dice.unit(),
        })
    }

    fn relay(&self, world: &mut World<Ores>, args: Relay) -> Result<Value> {
        let given: Vec<_> = match &args.args {
            Value::Map(all) => all.iter().map(|(k, v)| (k.as_str(), v.clone())).collect(),
            _ => Vec::new(),
        };
        world.call_by_name(&args.verb, &given)
    }

    fn describe(&self, world: &World<Ores>) -> Result<String> {
        let tomorrow = world.call(calendar::DatesAfter { days: 1 })?;
        let facts = (
            world.config().max_depth,
            world.config_of::<calendar::Config>().ticks_per_day,
            &world.shared().all.get(world.name("iron")).unwrap().tags,
            &world.shared().members,
            tomorrow.day,
            world.is_available::<weather::State>(),
            world.call(weather::GetWeather {}).is_err(),
            world.value_at(self.grams.unwrap(), Entity::NONE),
            world.setting("volume"),
            world.declarations(Kind::Hook).len(),
            self.mornings.get(),
        );
        Ok(format!("{facts:?}"))
    }

    fn angles(&self, _: &World<Ores>, Angles { x, y }: Angles) -> Result<Vec<f64>> {
        Ok(vec![math::sin(x), math::cos(x), math::atan2(y, x)])
    }

    fn is_heavy(&self, world: &World<Ores>) -> Result<bool> {
        Ok(world.state().grams > 15)
    }

    fn blunder(&self, world: &mut World<Ores>, args: Blunder) -> Result {
        match args.how.as_str() {
            "panic" => panic!("oh {}", "dear"),
            "panic-in-loop" => world.each(|_, _: Position| panic!("lost my place")),
            "panic-in-edit" => world.state_mut().grams /= args.how.len() as i32 - 13,
            "panic-in-callee" => {
                _ = world.call(Blunder {
                    how: "panic".into(),
                })
            }
            "panic-with-number" => std::panic::panic_any(7),
            "misuse" => _ = world.random().below(0),
            "alias" => world.runs((Position::X, Position::X), |_, (a, b)| a[0] = b[0]),
            "trespass" => world.set_state_field(calendar::State::DAY, 9),
            _ => {}
        }
        Ok(())
    }

    fn sums_twice(&self, _: &mut World<Ores>, args: SumsTwice) -> Result<i32> {
        Ok(args.number.wrapping_mul(2))
    }
}

impl Migrate for Sampler {
    fn migrate(&self, world: &mut World<Ores>, old: Migration) {
        let mut state = world.state_mut();
        state.grams = (old.saved.get("state").get("kilos").as_real() * 1000.0) as i32;
        state.motto = old.from_version.into();
    }
}

impl Scenes for Sampler {
    fn scene_enter(&self, world: &mut World<Ores>, _: Entity) {
        world.state_mut().scenes += 1;
    }
}

impl Save for Sampler {
    fn save(&self, _: &World<Ores>, bytes: &mut Vec<u8>) {
        bytes.push(self.mornings.get());
    }

    fn load(&self, _: &World<Ores>, bytes: &[u8]) {
        self.mornings.set(bytes.first().copied().unwrap_or(0));
    }
}

export_kit!(Sampler);
