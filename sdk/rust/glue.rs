// Adapts a kit's traits to the ABI's C callbacks. No panic unwinds into the host.

use super::{Kit, Shared};

/// Data that an older version of the kit saved.
#[derive(Clone, Copy)]
pub struct Migration<'a> {
    pub from_version: &'a str,
    /// `{state: {...}, components: {NAME: [{entity, fields}]}, timers: [...]}`
    pub saved: Node<'a>,
}

/// Implement this to convert the saves of your kit's older versions.
pub trait Migrate: Kit {
    /// The host has already copied the fields whose name and type are unchanged.
    fn migrate(&self, world: &mut World<Self::Shared>, old: Migration);
}

/// Implement this to be called after a scene is loaded, and before it is left.
pub trait Scenes: Kit {
    fn scene_enter(&self, _world: &mut World<Self::Shared>, _scene: Entity) {}
    fn scene_exit(&self, _world: &mut World<Self::Shared>, _scene: Entity) {}
}

/// Implement this to save state that cannot be kept in the world, such as another library's.
pub trait Save: Kit {
    /// The bytes are hashed, so equal state must give equal bytes.
    fn save(&self, world: &World<Self::Shared>, bytes: &mut Vec<u8>);
    fn load(&self, world: &World<Self::Shared>, bytes: &[u8]);
}

struct Compiled<S> {
    game: Game,
    /// Changes only while the game compiles, on one thread. After that, worlds share it.
    shared: UnsafeCell<S>,
    is_borrowed: Cell<bool>,
}

struct Instance<K: Kit> {
    kit: K,
    context: Context,
    config: super::Config,
    shared: *const K::Shared,
    saved: RefCell<Vec<u8>>,
}

fn reason_for(panic: Box<dyn Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    match text.or_else(|| panic.downcast_ref::<&str>().copied()) {
        Some(text) => text.into(),
        None => {
            std::mem::forget(panic); // Dropping it could panic again.
            "it panicked with something that is not a text".into()
        }
    }
}

/// Runs a callback's body. A panic stops the world, with the panic's message.
unsafe fn guard(context: *mut kh_context, body: impl FnOnce() -> kh_status) -> kh_status {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        (kh_host::<kh_errors>(context).fail)(context, kh_text(&reason_for(panic)))
    })
}

/// There is no world left to stop, so a panic in a `drop` is only printed.
unsafe extern "C" fn free<T>(boxed: *mut c_void) {
    let body = || drop(Box::from_raw(boxed.cast::<T>()));
    _ = catch_unwind(AssertUnwindSafe(body)).map_err(reason_for);
}

unsafe extern "C" fn compile<S: Shared>(
    context: *mut kh_context,
    out: *mut *mut c_void,
) -> kh_status {
    guard(context, || {
        let game = Game(Context::new(context));
        let compiled = Compiled {
            shared: UnsafeCell::new(S::compile(&game)),
            game,
            is_borrowed: Cell::new(false),
        };
        *out = Box::into_raw(Box::new(compiled)).cast();
        KH_OK
    })
}

unsafe fn with_shared<S>(
    compiled: *mut c_void,
    context: *mut kh_context,
    body: impl FnOnce(&mut S, &Game) -> kh_status,
) -> kh_status {
    let compiled = &*compiled.cast::<Compiled<S>>();
    let was_borrowed = compiled.is_borrowed.replace(true);
    let status = guard(context, || {
        if was_borrowed {
            fail("a `compile` service was called while this kit's shared data was being changed")
        }
        body(&mut *compiled.shared.get(), &compiled.game)
    });
    compiled.is_borrowed.set(was_borrowed);
    status
}

unsafe extern "C" fn finish<S: Shared>(
    context: *mut kh_context,
    compiled: *mut c_void,
) -> kh_status {
    with_shared(compiled, context, |shared: &mut S, game| {
        shared.finish(game);
        KH_OK
    })
}

unsafe extern "C" fn setup<K: Kit>(
    raw: *mut kh_context,
    compiled: *const c_void,
    out: *mut *mut c_void,
) -> kh_status {
    guard(raw, || {
        let context = Context::new(raw);
        let mut instance = Instance {
            kit: K::default(),
            config: context.config_of(),
            context,
            shared: (*compiled.cast::<Compiled<K::Shared>>()).shared.get(),
            saved: RefCell::default(),
        };
        instance.kit.setup(&World {
            context: &instance.context,
            config: &instance.config,
            shared: &*instance.shared,
            caller: Caller::default(),
        });
        *out = Box::into_raw(Box::new(instance)).cast();
        KH_OK
    })
}

unsafe fn with_kit<K: Kit>(
    instance: *mut c_void,
    body: impl FnOnce(&K, &mut World<K::Shared>) -> kh_status,
) -> kh_status {
    let instance = &*instance.cast::<Instance<K>>();
    let mut world = World {
        context: &instance.context,
        config: &instance.config,
        shared: &*instance.shared,
        caller: Caller::default(),
    };
    guard(instance.context.raw, || body(&instance.kit, &mut world))
}

/// Defines a callback that gives no result.
macro_rules! stage {
    ($stage:ident: $bound:ident $(, $argument:ident: $type:ty)*; |$kit:ident, $world:ident| $body:expr) => {
        unsafe extern "C" fn $stage<K: $bound>(
            instance: *mut c_void,
            _: *mut kh_context,
            $($argument: $type),*
        ) -> kh_status {
            with_kit(instance, |$kit: &K, $world| {
                $body;
                KH_OK
            })
        }
    };
}
stage!(start: Kit; |kit, world| kit.start(world));
stage!(restored: Kit; |kit, world| kit.restored(world));
stage!(reconcile: Kit; |kit, world| kit.reconcile(world));
stage!(scene_enter: Scenes, scene: u64; |kit, world| Scenes::scene_enter(kit, world, Entity(scene)));
stage!(scene_exit: Scenes, scene: u64; |kit, world| Scenes::scene_exit(kit, world, Entity(scene)));
stage!(migrate: Migrate, old: *const kh_migration; |kit, world| {
    let (from_version, raw) = (view((*old).from_version), (*old).saved);
    let saved = Node { context: world.context, raw };
    Migrate::migrate(kit, world, Migration { from_version, saved })
});
stage!(load: Save, bytes: *const c_void, size: u64; |kit, world| {
    let bytes = if size == 0 { &[] } else { slice::from_raw_parts(bytes.cast(), size as usize) };
    Save::load(kit, world, bytes)
});

unsafe extern "C" fn save<K: Save>(
    instance: *mut c_void,
    _: *mut kh_context,
    bytes: *mut *const c_void,
    size: *mut u64,
) -> kh_status {
    with_kit(instance, |kit: &K, world| {
        let mut saved = (*instance.cast::<Instance<K>>()).saved.borrow_mut();
        saved.clear();
        Save::save(kit, world, &mut saved);
        (*bytes, *size) = (saved.as_ptr().cast(), saved.len() as u64);
        KH_OK
    })
}

fn answer<T: Data>(context: &Context, result: Result<T>) -> kh_status {
    match result {
        Ok(_) if T::SIZE == 0 => KH_OK,
        Ok(value) => context.with_raw(&value, |record, size| {
            host!(context, calls.reply(record.cast(), size));
            KH_OK
        }),
        Err(Refusal { code, message }) => {
            host!(context, calls.refuse(code.0, kh_text(&message)));
            KH_REFUSED
        }
    }
}

pub(super) unsafe fn run_system<K: Kit>(
    instance: *mut c_void,
    tick: *const kh_tick,
    method: impl FnOnce(&K, &mut World<K::Shared>, Tick),
) -> kh_status {
    with_kit(instance, |kit, world| {
        method(kit, world, Tick::from_raw(&*tick));
        KH_OK
    })
}

pub(super) unsafe fn run_listener<K: Kit, E: Event>(
    instance: *mut c_void,
    batch: *const kh_list,
    method: impl Fn(&K, &mut World<K::Shared>, E),
) -> kh_status {
    with_kit(instance, |kit, world| {
        for record in items_of(*batch) {
            let event = E::load(world, record);
            method(kit, world, event);
        }
        KH_OK
    })
}

pub(super) unsafe fn run_hook<K: Kit, H: Hook>(
    instance: *mut c_void,
    call: *const kh_call,
    method: impl FnOnce(&K, &World<K::Shared>, &mut H) -> Result,
) -> kh_status {
    with_kit(instance, |kit, world| {
        world.caller = Caller::from_raw(&*call);
        let before = H::load(world, (*call).args.cast());
        let mut hook = before.clone();
        let result = method(kit, world, &mut hook);
        if result.is_ok() {
            let (context, target) = (world.context, Target::Hook);
            hook.write_changes(&before, &Destination { context, target });
        }
        answer(world, result)
    })
}

pub(super) unsafe fn run_callee<K: Kit, C: Callable>(
    instance: *mut c_void,
    call: *const kh_call,
    method: impl FnOnce(&K, &mut World<K::Shared>, C) -> Result<C::Output>,
) -> kh_status {
    with_kit(instance, |kit, world| {
        world.caller = Caller::from_raw(&*call);
        let args = C::load(world, (*call).args.cast());
        let result = method(kit, world, args);
        answer(world, result)
    })
}

pub(super) unsafe fn run_compile_callee<S, C: Callable>(
    compiled: *mut c_void,
    context: *mut kh_context,
    call: *const kh_call,
    method: impl FnOnce(&mut S, &Game, C) -> Result<C::Output>,
) -> kh_status {
    with_shared(compiled, context, |shared, game| {
        let args = C::load(game, (*call).args.cast());
        answer(game, method(shared, game, args))
    })
}

/// The parts of the library's `kh_kit`. The host behaves differently if a kit has `migrate`, scene
/// callbacks or `save`, so each is set only if the kit implements that trait. When its bounds are
/// met, an inherent constant takes precedence over the fallback in `Lacks`.
#[doc(hidden)]
pub struct Callbacks<K>(PhantomData<K>);

#[doc(hidden)]
pub trait Lacks {
    const MIGRATE: kh_kit = KH_EMPTY_KIT;
    const SCENES: kh_kit = KH_EMPTY_KIT;
    const SAVE: kh_kit = KH_EMPTY_KIT;
}
impl<K> Lacks for Callbacks<K> {}

impl<K: Kit> Callbacks<K> {
    pub const COMMON: kh_kit = kh_kit {
        id: kh_text(super::entry::ID),
        version: kh_text(super::entry::VERSION),
        imports: kh_items(super::entry::IMPORTS),
        handlers: kh_items(Self::HANDLERS),
        compile: Some(compile::<K::Shared>),
        finish: Some(finish::<K::Shared>),
        release: Some(free::<Compiled<K::Shared>>),
        setup: Some(setup::<K>),
        shutdown: Some(free::<Instance<K>>),
        start: Some(start::<K>),
        restored: Some(restored::<K>),
        reconcile: Some(reconcile::<K>),
        ..KH_EMPTY_KIT
    };
}

impl<K: Migrate> Callbacks<K> {
    pub const MIGRATE: kh_kit = kh_kit {
        migrate: Some(migrate::<K>),
        ..KH_EMPTY_KIT
    };
}

impl<K: Scenes> Callbacks<K> {
    pub const SCENES: kh_kit = kh_kit {
        scene_enter: Some(scene_enter::<K>),
        scene_exit: Some(scene_exit::<K>),
        ..KH_EMPTY_KIT
    };
}

impl<K: Save> Callbacks<K> {
    pub const SAVE: kh_kit = kh_kit {
        save: Some(save::<K>),
        load: Some(load::<K>),
        ..KH_EMPTY_KIT
    };
}

/// Defines the library's entry point. Use it once, with the type that implements `Kit`.
macro_rules! export_kit {
    ($kit:ty) => {
        #[allow(unsafe_code, unused_imports)]
        #[no_mangle]
        extern "C" fn kithost_kit() -> &'static $crate::kit::kh::abi::kh_kit {
            use $crate::kit::kh::{abi::kh_kit, Callbacks, Lacks};
            const KIT: &kh_kit = &kh_kit {
                migrate: Callbacks::<$kit>::MIGRATE.migrate,
                scene_enter: Callbacks::<$kit>::SCENES.scene_enter,
                scene_exit: Callbacks::<$kit>::SCENES.scene_exit,
                save: Callbacks::<$kit>::SAVE.save,
                load: Callbacks::<$kit>::SAVE.load,
                ..Callbacks::<$kit>::COMMON
            };
            KIT
        }
    };
}
pub(crate) use export_kit;
