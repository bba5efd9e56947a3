// Helpers for abi.rs, which includes this file. A `context` argument must be the context of the
// running callback, and `T` must be the record type that the id identifies.

/// One of the host's interface tables.
pub trait Table: 'static {
    const NAME: &'static str;
}

macro_rules! tables {
    ($($table:ident = $name:literal),*) => {
        $(impl Table for $table { const NAME: &'static str = $name; })*
    };
}
tables!(
    kh_calls = "calls",
    kh_components = "components",
    kh_content = "content",
    kh_entities = "entities",
    kh_errors = "errors",
    kh_events = "events",
    kh_files = "files",
    kh_hooks = "hooks",
    kh_loop = "loop",
    kh_names = "names",
    kh_paths = "paths",
    kh_plugins = "plugins",
    kh_saves = "saves",
    kh_queries = "queries",
    kh_random = "random",
    kh_reflection = "reflection",
    kh_scenes = "scenes",
    kh_settings = "settings",
    kh_timers = "timers",
    kh_values = "values"
);

/// Gets an interface table, as in `(kh_host::<kh_events>(context).emit)(context, ...)`.
pub unsafe fn kh_host<T: Table>(context: *mut kh_context) -> &'static T {
    &*((*context).get_interface)(kh_text(T::NAME), 1).cast()
}

/// Returns a view, which must not outlive the bytes.
pub const fn kh_bytes(bytes: &[u8]) -> kh_str {
    kh_str {
        data: bytes.as_ptr(),
        size: bytes.len() as u64,
    }
}

pub const fn kh_text(text: &str) -> kh_str {
    kh_bytes(text.as_bytes())
}

/// Returns a view, which must not outlive the items.
pub const fn kh_items<T>(items: &[T]) -> kh_list {
    kh_list {
        data: items.as_ptr().cast(),
        count: items.len() as u64,
        stride: size_of::<T>() as u64,
    }
}

/// Computes a text's name, for comparisons only. To store a name, use `kh_names.intern`.
pub const fn kh_hash_name(text: &str) -> kh_name {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut at = 0;
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
        at += 1;
    }
    if text.is_empty() {
        0
    } else {
        hash
    }
}

pub const KH_NULL: kh_value = kh_value {
    type_: KH_VALUE_NULL,
    as_: kh_value_as { text: kh_text("") },
    node: std::ptr::null(),
};

impl kh_value {
    /// Returns zero if the value is not a number.
    pub fn integer(&self) -> i64 {
        match self.type_ {
            KH_VALUE_INTEGER => unsafe { self.as_.integer },
            KH_VALUE_REAL => unsafe { self.as_.real as i64 },
            _ => 0,
        }
    }
}

pub const KH_EMPTY_KIT: kh_kit = kh_kit {
    size: size_of::<kh_kit>() as u64,
    abi_major: KH_ABI_MAJOR,
    abi_minor: KH_ABI_MINOR,
    id: kh_text(""),
    version: kh_text(""),
    imports: kh_items::<kh_import>(&[]),
    handlers: kh_items::<kh_handler>(&[]),
    compile: None,
    finish: None,
    release: None,
    setup: None,
    shutdown: None,
    start: None,
    restored: None,
    migrate: None,
    reconcile: None,
    scene_enter: None,
    scene_exit: None,
    save: None,
    load: None,
};

/// `Err` holds any status other than KH_OK.
pub type KhResult<T = ()> = Result<T, kh_status>;

pub fn kh_check(status: kh_status) -> KhResult {
    if status == KH_OK {
        Ok(())
    } else {
        Err(status)
    }
}

/// Runs a callback's body and converts its result to a status, so that the body can use `?`.
pub fn kh_guard(body: impl FnOnce() -> KhResult) -> kh_status {
    body().err().unwrap_or(KH_OK)
}

/// Gets one key of the kit's own config.
pub unsafe fn kh_config(context: *mut kh_context, key: &str) -> KhResult<kh_value> {
    let (mut config, mut value) = (KH_NULL, KH_NULL);
    kh_check((kh_host::<kh_content>(context).config)(
        context,
        kh_text(""),
        &mut config,
    ))?;
    kh_check((kh_host::<kh_values>(context).find)(
        config.node,
        kh_text(key),
        &mut value,
    ))?;
    Ok(value)
}

pub unsafe fn kh_state<T>(context: *mut kh_context, id: kh_id) -> KhResult<*mut T> {
    let mut record = std::ptr::null_mut();
    kh_check((kh_host::<kh_components>(context).state)(
        context,
        id,
        &mut record,
    ))?;
    Ok(record.cast())
}

pub unsafe fn kh_emit<T>(context: *mut kh_context, id: kh_id, event: &T) -> KhResult {
    let record = (event as *const T).cast();
    kh_check((kh_host::<kh_events>(context).emit)(
        context,
        id,
        record,
        size_of::<T>() as u64,
    ))
}

pub unsafe fn kh_reply<T>(context: *mut kh_context, result: &T) -> KhResult {
    let record = (result as *const T).cast();
    kh_check((kh_host::<kh_calls>(context).reply)(
        context,
        record,
        size_of::<T>() as u64,
    ))
}

/// Refuses the current call. Always returns `Err`, which the handler must return.
pub unsafe fn kh_refuse(context: *mut kh_context, code: kh_name, message: &str) -> KhResult {
    kh_check((kh_host::<kh_calls>(context).refuse)(
        context,
        code,
        kh_text(message),
    ))
}
