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
    /// The number of ticks that have ended.
    pub number: u64,
    pub hz: u64,
    /// The length of a tick in seconds. For a system, the length of its period.
    pub dt: f64,
    /// The rate of the next tick. It differs from `hz` only after a change of rate.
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

/// A handle to a timer. You can store it in an `i64` field.
pub type Timer = i64;

#[derive(Clone, Copy, Debug, Default)]
pub struct TimerOptions {
    /// If not zero, the timer repeats at this interval, in ticks.
    pub period: u64,
    /// The timer is cancelled when this entity dies, and is paused while the entity's scene is not
    /// running.
    pub owner: Entity,
}

/// The state of a scene. abi/scenes.h describes each one.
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
    /// The kit's config, with defaults filled in.
    pub fn config(&self) -> &'a super::Config {
        self.config
    }

    /// The data that `Shared::compile` returned.
    pub fn shared(&self) -> &'a S {
        self.shared
    }

    /// Who made the verb, service or hook call that is being handled.
    pub fn caller(&self) -> Caller {
        self.caller
    }

    /// Queues an event. If the event's optional kit is not in the game, this is a no-op.
    pub fn emit<E: Event>(&self, event: E) {
        self.with_raw(&event, |record, size| {
            host!(self, events.emit(E::ID, record.cast(), size));
        })
    }

    /// Runs a hook's handlers, and returns the hook with their changes. The result is a refusal if
    /// a handler cancelled. Call this before your first write.
    pub fn ask<H: Hook>(&self, hook: H) -> Result<H> {
        self.ask_as(Caller::default(), hook)
    }

    /// Like `ask`, on behalf of `caller`.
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

    /// Starts a timer that emits the event at the start of a later tick. A `delay` of 1 is the next
    /// tick.
    pub fn emit_after<E: Event>(&mut self, delay: u64, event: E) -> Timer {
        self.emit_after_with(TimerOptions::default(), delay, event)
    }

    /// Like `emit_after`, for a timer that repeats or has an owner.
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

    /// Cancels a timer. Returns false if it has finished or was already cancelled.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        host!(self, timers.cancel(timer))
    }

    /// Returns the ticks until a timer next fires, or `None` if it has finished or was cancelled.
    pub fn remaining(&self, timer: Timer) -> Option<u64> {
        let mut ticks = 0;
        host!(self, timers.remaining(timer, &mut ticks)).then_some(ticks)
    }

    pub fn tick(&self) -> Tick {
        let mut now = sized!(kh_tick);
        host!(self, ticks.now(&mut now));
        Tick::from_raw(&now)
    }

    /// Changes this world's tick rate, starting with the next tick. Zero restores the game's rate.
    pub fn set_tick_rate(&mut self, hz: u32) {
        host!(self, ticks.set_rate(hz));
    }

    /// Returns the value at a path, or null if there is none. `self` in the path means `subject`.
    pub fn value_at(&self, path: Path, subject: Entity) -> Value {
        let mut found = self.nowhere();
        host!(self, paths.get(path.0, subject.0, &mut found.raw));
        found.to_value()
    }

    /// Sets the value at a path. Returns false if the path's entity or component is missing.
    pub fn set_at(&mut self, path: Path, subject: Entity, value: impl Into<Value>) -> bool {
        let value = value.into();
        host!(self, paths.set(path.0, subject.0, &value.to_raw(self), 0))
    }

    /// In `setup`, makes the host emit `path-change` whenever a write by path changes this
    /// variable, or this field of any entity.
    pub fn watch(&self, field: &str) {
        host!(self, paths.watch(kh_text(field)));
    }

    /// Returns a user setting. State must never depend on a setting.
    pub fn setting(&self, name: &str) -> Value {
        let mut found = self.nowhere();
        host!(self, settings.get(kh_text(name), &mut found.raw));
        found.to_value()
    }

    /// Whether the user is asking why things happen. State must never depend on the answer.
    pub fn is_explaining(&self) -> bool {
        host!(self, errors.is_explaining())
    }

    /// Tells that user what the kit decided, and which place in a document caused it.
    pub fn explain(&self, at: Node, message: &str) {
        host!(self, errors.explain(at.raw.node, kh_text(message)));
    }

    /// Creates an empty, dormant scene. Fill it, and then start it with `change_scene`.
    pub fn create_scene(&mut self, id: Name) -> Entity {
        let mut scene = Entity::NONE;
        host!(self, scenes.create(id.0, &mut scene.0));
        scene
    }

    /// Requests a change to a scene, which is applied when the tick or command ends.
    pub fn change_scene(&mut self, scene: Entity, state: SceneState, is_visible: bool) {
        let (state, visible) = (state as u32, is_visible.into());
        host!(self, scenes.change(scene.0, state, visible));
    }

    /// Emits an event after the scene changes that were requested before this call have been
    /// applied.
    pub fn emit_after_changes<E: Event>(&mut self, event: E) {
        self.with_raw(&event, |record, size| {
            host!(self, scenes.emit_after_changes(E::ID, record.cast(), size));
        })
    }

    /// Finds a loaded or dormant scene by its id.
    pub fn scene(&self, id: Name) -> Option<Entity> {
        let mut scene = Entity::NONE;
        host!(self, scenes.find(id.0, &mut scene.0)).then_some(scene)
    }

    /// Returns `None` if the entity is not a scene.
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

    /// Returns the loaded scenes, from the bottom of the stack up.
    pub fn scene_stack(&self) -> Vec<Entity> {
        let mut stack = kh_items::<Entity>(&[]);
        host!(self, scenes.stack(&mut stack));
        unsafe { Vec::load(self, ptr::addr_of!(stack).cast()) }
    }

    /// In `reconcile`, takes an entity out of play but keeps it in the save. `reason` is for the
    /// game's author. Returns false if the entity is dead.
    pub fn park(&mut self, entity: Entity, reason: &str) -> bool {
        host!(self, saves.park(entity.0, kh_text(reason)))
    }

    pub fn is_parked(&self, entity: Entity) -> bool {
        host!(self, saves.is_parked(entity.0))
    }

    /// In `reconcile`, whether the entity was parked until this load.
    pub fn was_parked(&self, entity: Entity) -> bool {
        host!(self, saves.was_parked(entity.0))
    }

    /// In `reconcile`, tells the player what the load has changed. Write one plain sentence with no
    /// ids.
    pub fn tell_player(&mut self, sentence: &str) {
        host!(self, saves.tell_player(kh_text(sentence)));
    }

    /// Returns what the game's migrations ask of this kit in the current load:
    /// `{rename: [{kind, from, to}], remove: [{kind, id}], actions: [INDEX]}`.
    pub fn pending_migrations(&self) -> Value {
        let mut pending = self.nowhere();
        host!(self, saves.pending(&mut pending.raw));
        pending.to_value()
    }
}
