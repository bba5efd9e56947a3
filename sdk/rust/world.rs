// A world's events, hooks, timers, paths, scenes and saves.

/// A kit's access to its world, during one callback. It also has the methods of `Context`.
///
/// Callbacks that may change the world get `&mut World`, and the others get `&World`.
pub struct World<'a, S = ()> {
    context: &'a Context,
    config: &'a super::Config,
    shared: &'a S,
    caller: Caller,
}

impl<S> Deref for World<'_, S> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.context
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    /// How many ticks have ended.
    pub number: u64,
    pub hz: u64,
    /// Seconds in a tick; for a system, in its whole period.
    pub dt: f64,
    /// Differs from `hz` only after a change of rate.
    pub next_hz: u64,
}

impl Tick {
    fn from_raw(raw: &kh_tick) -> Tick {
        Tick {
            number: raw.number,
            hz: raw.hz,
            dt: raw.dt,
            next_hz: raw.next_hz,
        }
    }
}

/// It fits an `i64` field, so state can keep it.
pub type Timer = i64;

#[derive(Clone, Copy, Debug, Default)]
pub struct TimerOptions {
    /// When not zero, the timer repeats this many ticks apart.
    pub period: u64,
    /// The timer dies with this entity, and waits while its scene is not running.
    pub owner: Entity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneState {
    Running = KH_SCENE_RUNNING as isize,
    Paused = KH_SCENE_PAUSED as isize,
    Dormant = KH_SCENE_DORMANT as isize,
    Discarded = KH_SCENE_DISCARDED as isize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneInfo {
    pub id: Name,
    pub state: SceneState,
    pub is_visible: bool,
}

impl<'a, S> World<'a, S> {
    pub fn config(&self) -> &'a super::Config {
        self.config
    }

    /// What `Shared::compile` made.
    pub fn shared(&self) -> &'a S {
        self.shared
    }

    /// Who called the verb or service function, or asked the hook, that is being handled.
    pub fn caller(&self) -> Caller {
        self.caller
    }

    /// Queues an event. An event of an absent optional kit is dropped.
    pub fn emit<E: Event>(&self, event: E) {
        self.with_raw(&event, |record, size| {
            host!(self, events.emit(E::ID, record.cast(), size));
        })
    }

    /// Lets others change the hook's mutable fields, or cancel. Ask before the first write.
    pub fn ask<H: Hook>(&self, hook: H) -> Result<H> {
        self.ask_as(Caller::default(), hook)
    }

    pub fn ask_as<H: Hook>(&self, caller: Caller, hook: H) -> Result<H> {
        let mut outcome = sized!(kh_outcome);
        self.with_raw(&hook, |record, size| unsafe {
            let request = caller.request(record, size);
            let status = (self.hooks.ask)(self.raw, H::ID, &request, &mut outcome);
            if self.check(status) || status == KH_ABSENT {
                Ok(H::load(self, record))
            } else {
                refuse(Name(outcome.code), view(outcome.message))
            }
        })
    }

    /// Emits the event at the start of the `delay`th tick from now.
    pub fn emit_after<E: Event>(&mut self, delay: u64, event: E) -> Timer {
        self.emit_after_with(TimerOptions::default(), delay, event)
    }

    pub fn emit_after_with<E: Event>(
        &mut self,
        options: TimerOptions,
        delay: u64,
        event: E,
    ) -> Timer {
        self.with_raw(&event, |record, record_size| {
            let timer = kh_timer {
                size: size_of::<kh_timer>() as u64,
                event: E::ID.into(),
                record: record.cast(),
                record_size,
                delay,
                period: options.period,
                owner: options.owner.0,
            };
            let mut handle = 0;
            host!(self, timers.set(&timer, &mut handle));
            handle
        })
    }

    /// False if the timer has fired or was cancelled.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        host!(self, timers.cancel(timer))
    }

    pub fn remaining(&self, timer: Timer) -> Option<u64> {
        let mut ticks = 0;
        host!(self, timers.remaining(timer, &mut ticks)).then_some(ticks)
    }

    pub fn tick(&self) -> Tick {
        let mut now = sized!(kh_tick);
        host!(self, ticks.now(&mut now));
        Tick::from_raw(&now)
    }

    /// From the next tick. Zero returns to the game's rate.
    pub fn set_tick_rate(&mut self, hz: u32) {
        host!(self, ticks.set_rate(hz));
    }

    /// Null when nothing is there. `subject` is what `self` means in the path.
    pub fn value_at(&self, path: Path, subject: Entity) -> Value {
        let mut found = self.nowhere();
        host!(self, paths.get(path.0, subject.0, &mut found.raw));
        found.to_value()
    }

    /// False when the path's entity or component is missing.
    pub fn set_at(&mut self, path: Path, subject: Entity, value: impl Into<Value>) -> bool {
        let value = value.into();
        host!(self, paths.set(path.0, subject.0, &value.to_raw(self), 0))
    }

    /// In `setup`, asks for `path-change` when a write by path changes this variable or field.
    pub fn watch(&self, field: &str) {
        host!(self, paths.watch(kh_text(field)));
    }

    /// The user's choice. No state may follow from it.
    pub fn setting(&self, name: &str) -> Value {
        let mut found = self.nowhere();
        host!(self, settings.get(kh_text(name), &mut found.raw));
        found.to_value()
    }

    /// Whether the user asks why things happen. No state may follow from this.
    pub fn is_explaining(&self) -> bool {
        host!(self, errors.is_explaining())
    }

    pub fn explain(&self, at: Node, message: &str) {
        host!(self, errors.explain(at.raw.node, kh_text(message)));
    }

    /// An empty, dormant scene, to be filled and then set running.
    pub fn create_scene(&mut self, id: Name) -> Entity {
        let mut scene = Entity::NONE;
        host!(self, scenes.create(id.0, &mut scene.0));
        scene
    }

    /// Takes effect when the tick or command has ended.
    pub fn change_scene(&mut self, scene: Entity, state: SceneState, is_visible: bool) {
        let (state, visible) = (state as u32, is_visible.into());
        host!(self, scenes.change(scene.0, state, visible));
    }

    /// Emits the event when the scene changes that were asked for before it have been made.
    pub fn emit_after_changes<E: Event>(&mut self, event: E) {
        self.with_raw(&event, |record, size| {
            host!(self, scenes.emit_after_changes(E::ID, record.cast(), size));
        })
    }

    pub fn scene(&self, id: Name) -> Option<Entity> {
        let mut scene = Entity::NONE;
        host!(self, scenes.find(id.0, &mut scene.0)).then_some(scene)
    }

    pub fn scene_info(&self, scene: Entity) -> Option<SceneInfo> {
        let mut info = sized!(kh_scene_info);
        host!(self, scenes.describe(scene.0, &mut info)).then_some(SceneInfo {
            id: Name(info.id),
            state: match info.state {
                KH_SCENE_RUNNING => SceneState::Running,
                KH_SCENE_PAUSED => SceneState::Paused,
                KH_SCENE_DORMANT => SceneState::Dormant,
                _ => SceneState::Discarded,
            },
            is_visible: info.visible != 0,
        })
    }

    /// The loaded scenes, bottom first.
    pub fn scene_stack(&self) -> Vec<Entity> {
        let mut stack = kh_items::<Entity>(&[]);
        host!(self, scenes.stack(&mut stack));
        unsafe { Vec::load(self, ptr::addr_of!(stack).cast()) }
    }

    /// In `reconcile`, takes an entity out of play but keeps it in the save. `reason` is for the
    /// game's author.
    pub fn park(&mut self, entity: Entity, reason: &str) -> bool {
        host!(self, saves.park(entity.0, kh_text(reason)))
    }

    pub fn is_parked(&self, entity: Entity) -> bool {
        host!(self, saves.is_parked(entity.0))
    }

    /// In `reconcile`, whether the entity was parked until now.
    pub fn was_parked(&self, entity: Entity) -> bool {
        host!(self, saves.was_parked(entity.0))
    }

    /// In `reconcile`, says what the load has changed, in one plain sentence with no ids.
    pub fn tell_player(&mut self, sentence: &str) {
        host!(self, saves.tell_player(kh_text(sentence)));
    }

    /// What the game's migrations ask for in the load that is under way:
    /// `{rename: [{kind, from, to}], remove: [{kind, id}], actions: [INDEX]}`.
    pub fn pending_migrations(&self) -> Value {
        let mut pending = self.nowhere();
        host!(self, saves.pending(&mut pending.raw));
        pending.to_value()
    }
}
