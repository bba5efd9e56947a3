//! The moon's phase, which follows from the calendar's count of days.

mod kit {
    include!(concat!(env!("OUT_DIR"), "/api.rs"));
}
use kit::*;

const CYCLE_DAYS: i64 = 28;
/// Each phase, and the day of the cycle on which it begins.
const PHASES: [(Name, i64); 4] = [
    (names::NEW, 0),
    (names::WAXING, 3),
    (names::FULL, 14),
    (names::WANING, 17),
];

fn phase_on(day: i64) -> Name {
    let begun = PHASES.partition_point(|&(_, first)| first <= day.rem_euclid(CYCLE_DAYS));
    PHASES[begun - 1].0
}

fn day_of_cycle(world: &World) -> i64 {
    let today = world.state_field(calendar::State::DAYS_PASSED);
    today.rem_euclid(CYCLE_DAYS)
}

#[derive(Default)]
struct Moon;

impl Kit for Moon {
    type Shared = ();

    fn start(&self, world: &mut World) {
        world.state_mut().phase = phase_on(day_of_cycle(world));
    }

    fn on_day_start(&self, world: &mut World, _: calendar::DayStart) {
        let (from, to) = (world.state().phase, phase_on(day_of_cycle(world)));
        if from != to {
            world.state_mut().phase = to;
            world.emit(MoonChange { from, to });
        }
    }

    fn days_until_moon(&self, world: &World, args: DaysUntilMoon) -> Result<i64> {
        let today = day_of_cycle(world);
        let days = (0..CYCLE_DAYS).find(|days| phase_on(today + days) == args.phase);
        Ok(days.unwrap_or(0))
    }
}

export_kit!(Moon);
