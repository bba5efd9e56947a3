//! Keep all state in the world, so that the host can save, replay and reload the game.

/// Kithost's API, and the types that build.rs generates from kit.yaml.
mod kit {
    include!(concat!(env!("OUT_DIR"), "/api.rs"));
}
use kit::*;

#[derive(Default)]
struct Counter;

impl Kit for Counter {
    type Shared = ();

    fn count(&self, world: &mut World, _: Tick) {
        let step = world.config().step;
        world.state_mut().total += step;
        let total = world.state().total;
        world.emit(Counted { total });
    }

    // A verb that refuses must change nothing, so make every check before the first write.
    fn take(&self, world: &mut World, args: Take) -> Result<i64> {
        let mut state = world.state_mut();
        if args.amount > state.total {
            return refuse(refusals::TOO_FEW, "there are too few");
        }
        state.total -= args.amount;
        Ok(state.total)
    }
}

export_kit!(Counter);
