//! All state lives in the world, so that the host can save, replay and reload it.

/// Kithost's API, and what kit.yaml declares.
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

    // A refusal must change nothing, so every check comes before the first write.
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
