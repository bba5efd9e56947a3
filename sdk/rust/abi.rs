// Kithost's C ABI for Rust, with the same names. The C headers are the specification, and say when
// each function may be called. A member whose name is a Rust keyword has a trailing "_".

use std::ffi::c_void;
use std::mem::size_of;

pub type kh_status = i32;
pub type kh_entity = u64;
pub type kh_name = u64;
pub type kh_id = u32;
pub type kh_kind = u32;
pub type kh_type = u32;
pub type kh_callee = unsafe extern "C" fn(
    self_: *mut c_void,
    context: *mut kh_context,
    call: *const kh_call,
) -> kh_status;
pub type kh_listener = unsafe extern "C" fn(
    self_: *mut c_void,
    context: *mut kh_context,
    batch: *const kh_list,
) -> kh_status;
pub type kh_system = unsafe extern "C" fn(
    self_: *mut c_void,
    context: *mut kh_context,
    tick: *const kh_tick,
) -> kh_status;
pub type kh_visitor = unsafe extern "C" fn(user: *mut c_void, run: *const kh_run) -> kh_status;

pub const KH_ABI_MAJOR: u32 = 1;
pub const KH_ABI_MINOR: u32 = 1;
pub const KH_WORLD_ENTITY: kh_entity = 1 << 24;
pub const KH_OK: kh_status = 0;
pub const KH_REFUSED: kh_status = 1;
pub const KH_ABSENT: kh_status = 2;
pub const KH_MISUSE: kh_status = -1;
pub const KH_FAILED: kh_status = -2;
pub const KH_KIND_COMPONENT: kh_kind = 1;
pub const KH_KIND_STATE: kh_kind = 2;
pub const KH_KIND_EVENT: kh_kind = 3;
pub const KH_KIND_HOOK: kh_kind = 4;
pub const KH_KIND_VERB: kh_kind = 5;
pub const KH_KIND_SERVICE: kh_kind = 6;
pub const KH_KIND_CONTENT: kh_kind = 7;
pub const KH_KIND_SYSTEM: kh_kind = 8;
pub const KH_ORIGIN_GAME: u64 = 0;
pub const KH_ORIGIN_PLAYER: u64 = 1;
pub const KH_ORIGIN_TOOL: u64 = 2;
pub const KH_ORIGIN_PLUGIN: u64 = 3;
pub const KH_SEVERITY_ERROR: u64 = 0;
pub const KH_SEVERITY_WARNING: u64 = 1;
pub const KH_EDIT_MERGE: u64 = 0;
pub const KH_EDIT_ADD: u64 = 1;
pub const KH_EDIT_REMOVE: u64 = 2;
pub const KH_LOG_DEBUG: u32 = 0;
pub const KH_LOG_INFO: u32 = 1;
pub const KH_LOG_WARNING: u32 = 2;
pub const KH_LOG_ERROR: u32 = 3;
pub const KH_MIN_HZ: u32 = 5;
pub const KH_MAX_HZ: u32 = 120;
pub const KH_DEFAULT_HZ: u32 = 30;
pub const KH_DEFAULT_MAX_CATCH_UP: u32 = 4;
pub const KH_SET_QUIET: u32 = 1;
pub const KH_SET_TRIAL: u32 = 2;
pub const KH_TERM_READ: u32 = 0;
pub const KH_TERM_WRITE: u32 = 1;
pub const KH_TERM_WITH: u32 = 2;
pub const KH_TERM_WITHOUT: u32 = 3;
pub const KH_TERM_OPTIONAL: u32 = 4;
pub const KH_INCLUDE_PAUSED: u64 = 1;
pub const KH_INCLUDE_DORMANT: u64 = 2;
pub const KH_PROCESSOR_AVX2: u64 = 1;
pub const KH_TYPE_BOOL: kh_type = 1;
pub const KH_TYPE_U8: kh_type = 2;
pub const KH_TYPE_U16: kh_type = 3;
pub const KH_TYPE_I32: kh_type = 4;
pub const KH_TYPE_U32: kh_type = 5;
pub const KH_TYPE_I64: kh_type = 6;
pub const KH_TYPE_F32: kh_type = 7;
pub const KH_TYPE_F64: kh_type = 8;
pub const KH_TYPE_NAME: kh_type = 9;
pub const KH_TYPE_ENTITY: kh_type = 10;
pub const KH_TYPE_TEXT: kh_type = 11;
pub const KH_TYPE_LIST: kh_type = 12;
pub const KH_TYPE_VALUE: kh_type = 13;
pub const KH_FIELD_MUTABLE: u32 = 1;
pub const KH_FIELD_REQUIRED: u32 = 2;
pub const KH_SCENE_RUNNING: u32 = 0;
pub const KH_SCENE_PAUSED: u32 = 1;
pub const KH_SCENE_DORMANT: u32 = 2;
pub const KH_SCENE_DISCARDED: u32 = 3;
pub const KH_VALUE_NULL: u64 = 0;
pub const KH_VALUE_BOOL: u64 = 1;
pub const KH_VALUE_INTEGER: u64 = 2;
pub const KH_VALUE_REAL: u64 = 3;
pub const KH_VALUE_TEXT: u64 = 4;
pub const KH_VALUE_NAME: u64 = 5;
pub const KH_VALUE_ENTITY: u64 = 6;
pub const KH_VALUE_LIST: u64 = 7;
pub const KH_VALUE_MAP: u64 = 8;

#[repr(C)]
pub struct kh_node([u8; 0]);

#[repr(C)]
#[derive(Clone, Copy)]
pub union kh_value_as {
    pub integer: i64,
    pub real: f64,
    pub text: kh_str,
    pub name: kh_name,
    pub entity: kh_entity,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_str {
    pub data: *const u8,
    pub size: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_list {
    pub data: *const c_void,
    pub count: u64,
    pub stride: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_context {
    pub size: u64,
    pub get_interface: unsafe extern "C" fn(name: kh_str, major: u32) -> *const c_void,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_call {
    pub size: u64,
    pub args: *mut c_void,
    pub args_size: u64,
    pub omitted: u64,
    pub self_: kh_entity,
    pub actor: kh_entity,
    pub origin: u64,
    pub sender: kh_name,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_outcome {
    pub size: u64,
    pub result: *mut c_void,
    pub result_size: u64,
    pub code: kh_name,
    pub message: kh_str,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_calls {
    pub size: u64,
    pub call: unsafe extern "C" fn(
        context: *mut kh_context,
        callee: kh_id,
        call: *const kh_call,
        outcome: *mut kh_outcome,
    ) -> kh_status,
    pub reply: unsafe extern "C" fn(
        context: *mut kh_context,
        result: *const c_void,
        size: u64,
    ) -> kh_status,
    pub refuse:
        unsafe extern "C" fn(context: *mut kh_context, code: kh_name, message: kh_str) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_row {
    pub columns: *const *mut c_void,
    pub index: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_components {
    pub size: u64,
    pub read: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        component: kh_id,
        row: *mut kh_row,
    ) -> kh_status,
    pub write: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        component: kh_id,
        row: *mut kh_row,
    ) -> kh_status,
    pub add: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        component: kh_id,
        record: *const c_void,
        size: u64,
    ) -> kh_status,
    pub remove: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        component: kh_id,
    ) -> kh_status,
    pub assign: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        component: kh_id,
        field: u32,
        cell: *const c_void,
    ) -> kh_status,
    pub state: unsafe extern "C" fn(
        context: *mut kh_context,
        state: kh_id,
        record: *mut *mut c_void,
    ) -> kh_status,
    pub read_many: unsafe extern "C" fn(
        context: *mut kh_context,
        entities: *const kh_entity,
        count: u64,
        component: kh_id,
        rows: *mut kh_row,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_diagnostic {
    pub size: u64,
    pub severity: u64,
    pub where_: *const kh_node,
    pub code: kh_str,
    pub message: kh_str,
    pub hint: kh_str,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_edit {
    pub size: u64,
    pub how: u64,
    pub target: kh_str,
    pub value: kh_value,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_content {
    pub size: u64,
    pub config: unsafe extern "C" fn(
        context: *mut kh_context,
        kit: kh_str,
        config: *mut kh_value,
    ) -> kh_status,
    pub documents: unsafe extern "C" fn(
        context: *mut kh_context,
        kind: kh_id,
        documents: *mut kh_value,
    ) -> kh_status,
    pub report: unsafe extern "C" fn(
        context: *mut kh_context,
        diagnostic: *const kh_diagnostic,
    ) -> kh_status,
    pub edit: unsafe extern "C" fn(context: *mut kh_context, edit: *const kh_edit) -> kh_status,
    pub has: unsafe extern "C" fn(context: *mut kh_context, target: kh_str) -> kh_status,
    pub define_name: unsafe extern "C" fn(
        context: *mut kh_context,
        set: kh_str,
        name: *const kh_value,
    ) -> kh_status,
    pub mention_name: unsafe extern "C" fn(
        context: *mut kh_context,
        set: kh_str,
        name: *const kh_value,
    ) -> kh_status,
    pub excerpts: unsafe extern "C" fn(
        context: *mut kh_context,
        kind: kh_id,
        id: kh_str,
        key: kh_str,
        documents: *mut kh_value,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_part {
    pub component: u64,
    pub data: *const c_void,
    pub size: u64,
    pub stride: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_spawn {
    pub size: u64,
    pub count: u64,
    pub parts: *const kh_part,
    pub part_count: u64,
    pub scene: kh_entity,
    pub parent: kh_entity,
    pub name: kh_name,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_entity_info {
    pub size: u64,
    pub name: kh_name,
    pub scene: kh_entity,
    pub parent: kh_entity,
    pub first_child: kh_entity,
    pub next_sibling: kh_entity,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_entities {
    pub size: u64,
    pub spawn: unsafe extern "C" fn(
        context: *mut kh_context,
        spawn: *const kh_spawn,
        entities: *mut kh_entity,
    ) -> kh_status,
    pub despawn: unsafe extern "C" fn(context: *mut kh_context, entity: kh_entity) -> kh_status,
    pub describe: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        info: *mut kh_entity_info,
    ) -> kh_status,
    pub find: unsafe extern "C" fn(
        context: *mut kh_context,
        name: kh_str,
        entity: *mut kh_entity,
    ) -> kh_status,
    pub set_name: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        name: kh_name,
    ) -> kh_status,
    pub set_parent: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        parent: kh_entity,
    ) -> kh_status,
    pub set_scene: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        scene: kh_entity,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_errors {
    pub size: u64,
    pub log:
        unsafe extern "C" fn(context: *mut kh_context, level: u32, message: kh_str) -> kh_status,
    pub fail: unsafe extern "C" fn(context: *mut kh_context, message: kh_str) -> kh_status,
    pub last_error:
        unsafe extern "C" fn(context: *mut kh_context, message: *mut kh_str) -> kh_status,
    pub is_explaining: unsafe extern "C" fn(context: *mut kh_context) -> kh_status,
    pub explain: unsafe extern "C" fn(
        context: *mut kh_context,
        where_: *const kh_node,
        message: kh_str,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_events {
    pub size: u64,
    pub emit: unsafe extern "C" fn(
        context: *mut kh_context,
        event: kh_id,
        record: *const c_void,
        size: u64,
    ) -> kh_status,
    pub listen: unsafe extern "C" fn(
        context: *mut kh_context,
        event: kh_id,
        listener: kh_listener,
        user: *mut c_void,
    ) -> kh_status,
    pub declare: unsafe extern "C" fn(
        context: *mut kh_context,
        name: *const kh_value,
        entry: *const kh_value,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_file {
    pub size: u64,
    pub path: kh_str,
    pub text: kh_str,
    pub node: *const kh_node,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_files {
    pub size: u64,
    pub open: unsafe extern "C" fn(
        context: *mut kh_context,
        path: *const kh_value,
        file: *mut kh_file,
    ) -> kh_status,
    pub parse: unsafe extern "C" fn(
        context: *mut kh_context,
        file: *const kh_node,
        document: *mut kh_value,
    ) -> kh_status,
    pub locate: unsafe extern "C" fn(
        context: *mut kh_context,
        file: *const kh_node,
        offset: u64,
        where_: *mut *const kh_node,
    ) -> kh_status,
    pub next_import: unsafe extern "C" fn(
        context: *mut kh_context,
        kind: *mut kh_str,
        id: *mut kh_str,
        source: *mut kh_value,
    ) -> kh_status,
    pub finish_import:
        unsafe extern "C" fn(context: *mut kh_context, document: *const kh_value) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_hooks {
    pub size: u64,
    pub ask: unsafe extern "C" fn(
        context: *mut kh_context,
        hook: kh_id,
        call: *const kh_call,
        outcome: *mut kh_outcome,
    ) -> kh_status,
    pub handle: unsafe extern "C" fn(
        context: *mut kh_context,
        hook: kh_id,
        priority: i32,
        origin: u32,
        handler: kh_callee,
        user: *mut c_void,
    ) -> kh_status,
    pub change: unsafe extern "C" fn(
        context: *mut kh_context,
        field: u32,
        cell: *const c_void,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_import {
    pub kind: u64,
    pub kit: kh_str,
    pub name: kh_str,
    pub layout: kh_str,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_handler {
    pub id: u64,
    pub system: Option<kh_system>,
    pub listener: Option<kh_listener>,
    pub callee: Option<kh_callee>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_migration {
    pub size: u64,
    pub from_version: kh_str,
    pub saved: kh_value,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_kit {
    pub size: u64,
    pub abi_major: u32,
    pub abi_minor: u32,
    pub id: kh_str,
    pub version: kh_str,
    pub imports: kh_list,
    pub handlers: kh_list,
    pub compile: Option<
        unsafe extern "C" fn(context: *mut kh_context, shared: *mut *mut c_void) -> kh_status,
    >,
    pub finish:
        Option<unsafe extern "C" fn(context: *mut kh_context, shared: *mut c_void) -> kh_status>,
    pub release: Option<unsafe extern "C" fn(shared: *mut c_void)>,
    pub setup: Option<
        unsafe extern "C" fn(
            context: *mut kh_context,
            shared: *const c_void,
            self_: *mut *mut c_void,
        ) -> kh_status,
    >,
    pub shutdown: Option<unsafe extern "C" fn(self_: *mut c_void)>,
    pub start:
        Option<unsafe extern "C" fn(self_: *mut c_void, context: *mut kh_context) -> kh_status>,
    pub restored:
        Option<unsafe extern "C" fn(self_: *mut c_void, context: *mut kh_context) -> kh_status>,
    pub migrate: Option<
        unsafe extern "C" fn(
            self_: *mut c_void,
            context: *mut kh_context,
            migration: *const kh_migration,
        ) -> kh_status,
    >,
    pub reconcile:
        Option<unsafe extern "C" fn(self_: *mut c_void, context: *mut kh_context) -> kh_status>,
    pub scene_enter: Option<
        unsafe extern "C" fn(
            self_: *mut c_void,
            context: *mut kh_context,
            scene: kh_entity,
        ) -> kh_status,
    >,
    pub scene_exit: Option<
        unsafe extern "C" fn(
            self_: *mut c_void,
            context: *mut kh_context,
            scene: kh_entity,
        ) -> kh_status,
    >,
    pub save: Option<
        unsafe extern "C" fn(
            self_: *mut c_void,
            context: *mut kh_context,
            bytes: *mut *const c_void,
            size: *mut u64,
        ) -> kh_status,
    >,
    pub load: Option<
        unsafe extern "C" fn(
            self_: *mut c_void,
            context: *mut kh_context,
            bytes: *const c_void,
            size: u64,
        ) -> kh_status,
    >,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_tick {
    pub size: u64,
    pub number: u64,
    pub hz: u64,
    pub dt: f64,
    pub next_hz: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_period {
    pub size: u64,
    pub every: u64,
    pub offset: u64,
    pub hz: f64,
    pub where_: *const kh_node,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_loop {
    pub size: u64,
    pub now: unsafe extern "C" fn(context: *mut kh_context, tick: *mut kh_tick) -> kh_status,
    pub configure:
        unsafe extern "C" fn(context: *mut kh_context, hz: u32, max_catch_up: u32) -> kh_status,
    pub set_period: unsafe extern "C" fn(
        context: *mut kh_context,
        system: kh_str,
        period: *const kh_period,
    ) -> kh_status,
    pub set_rate: unsafe extern "C" fn(context: *mut kh_context, hz: u32) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_names {
    pub size: u64,
    pub intern: unsafe extern "C" fn(
        context: *mut kh_context,
        text: kh_str,
        name: *mut kh_name,
    ) -> kh_status,
    pub text: unsafe extern "C" fn(
        context: *mut kh_context,
        name: kh_name,
        text: *mut kh_str,
    ) -> kh_status,
    pub suggest: unsafe extern "C" fn(
        context: *mut kh_context,
        name: kh_name,
        candidates: *const kh_list,
        hint: *mut kh_str,
    ) -> kh_status,
    pub closest: unsafe extern "C" fn(
        context: *mut kh_context,
        name: kh_name,
        candidates: *const kh_list,
        r#match: *mut kh_name,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_cell {
    pub data: *mut c_void,
    pub type_: kh_type,
    pub is_free_form: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_range {
    pub minimum: f64,
    pub maximum: f64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_paths {
    pub size: u64,
    pub bind:
        unsafe extern "C" fn(context: *mut kh_context, path: kh_str, id: *mut kh_id) -> kh_status,
    pub get: unsafe extern "C" fn(
        context: *mut kh_context,
        path: kh_id,
        self_: kh_entity,
        value: *mut kh_value,
    ) -> kh_status,
    pub set: unsafe extern "C" fn(
        context: *mut kh_context,
        path: kh_id,
        self_: kh_entity,
        value: *const kh_value,
        flags: u32,
    ) -> kh_status,
    pub watch: unsafe extern "C" fn(context: *mut kh_context, field: kh_str) -> kh_status,
    pub is_watched: unsafe extern "C" fn(context: *mut kh_context, path: kh_id) -> kh_status,
    pub locate: unsafe extern "C" fn(
        context: *mut kh_context,
        path: kh_id,
        selves: *const kh_entity,
        count: u64,
        cells: *mut kh_cell,
        writable: *mut kh_range,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_saves {
    pub size: u64,
    pub park: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        reason: kh_str,
    ) -> kh_status,
    pub is_parked: unsafe extern "C" fn(context: *mut kh_context, entity: kh_entity) -> kh_status,
    pub was_parked: unsafe extern "C" fn(context: *mut kh_context, entity: kh_entity) -> kh_status,
    pub was_migrated: unsafe extern "C" fn(
        context: *mut kh_context,
        entity: kh_entity,
        component: kh_id,
        field: u32,
    ) -> kh_status,
    pub tell_player: unsafe extern "C" fn(context: *mut kh_context, sentence: kh_str) -> kh_status,
    pub pending:
        unsafe extern "C" fn(context: *mut kh_context, pending: *mut kh_value) -> kh_status,
    pub declare: unsafe extern "C" fn(
        context: *mut kh_context,
        kind: kh_str,
        id: kh_str,
        owner: kh_str,
    ) -> kh_status,
    pub take_migrations:
        unsafe extern "C" fn(context: *mut kh_context, migrations: *mut kh_value) -> kh_status,
    pub cancel_removals: unsafe extern "C" fn(context: *mut kh_context) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_cascade {
    pub size: u64,
    pub serial: u64,
    pub round: u64,
    pub delivering: u64,
    pub emitted: u64,
    pub cause: u64,
    pub scene_step: u64,
    pub scene_requests: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_plugins {
    pub size: u64,
    pub author: unsafe extern "C" fn(
        context: *mut kh_context,
        node: *const kh_node,
        plugin: *mut kh_name,
    ) -> kh_status,
    pub permit: unsafe extern "C" fn(
        context: *mut kh_context,
        node: *const kh_node,
        kind: kh_kind,
        name: kh_str,
    ) -> kh_status,
    pub version: unsafe extern "C" fn(
        context: *mut kh_context,
        plugin: kh_name,
        version: *mut kh_str,
    ) -> kh_status,
    pub describe_cascade: unsafe extern "C" fn(
        context: *mut kh_context,
        event: *const c_void,
        cascade: *mut kh_cascade,
    ) -> kh_status,
    pub set_cause: unsafe extern "C" fn(context: *mut kh_context, cause: u64) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_term {
    pub component: kh_id,
    pub field: u32,
    pub access: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_query {
    pub size: u64,
    pub terms: *const kh_term,
    pub term_count: u64,
    pub include: u64,
    pub scene: kh_entity,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_run {
    pub size: u64,
    pub count: u64,
    pub entities: *const kh_entity,
    pub columns: *const *mut c_void,
    pub scene: kh_entity,
    pub processor: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_queries {
    pub size: u64,
    pub each: unsafe extern "C" fn(
        context: *mut kh_context,
        query: *const kh_query,
        visit: kh_visitor,
        user: *mut c_void,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_random {
    pub size: u64,
    pub bits: unsafe extern "C" fn(
        context: *mut kh_context,
        stream: kh_name,
        bits: *mut u64,
        count: u64,
    ) -> kh_status,
    pub below: unsafe extern "C" fn(
        context: *mut kh_context,
        stream: kh_name,
        bound: u64,
        number: *mut u64,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_record {
    pub size: u64,
    pub record_size: u64,
    pub defaults: *const c_void,
    pub fields: kh_list,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_field {
    pub size: u64,
    pub name: kh_str,
    pub type_: kh_type,
    pub flags: u32,
    pub offset: u64,
    pub item: *const kh_record,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_declaration {
    pub size: u64,
    pub kit: kh_str,
    pub name: kh_str,
    pub record: *const kh_record,
    pub result: *const kh_record,
    pub manifest: kh_value,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_reflection {
    pub size: u64,
    pub list: unsafe extern "C" fn(
        context: *mut kh_context,
        kind: kh_kind,
        index: u64,
        declaration: *mut kh_declaration,
    ) -> kh_status,
    pub bind: unsafe extern "C" fn(
        context: *mut kh_context,
        kind: kh_kind,
        name: kh_str,
        owner: kh_str,
        where_: *const kh_node,
        id: *mut kh_id,
    ) -> kh_status,
    pub describe: unsafe extern "C" fn(
        context: *mut kh_context,
        id: kh_id,
        declaration: *mut kh_declaration,
    ) -> kh_status,
    pub convert: unsafe extern "C" fn(
        context: *mut kh_context,
        id: kh_id,
        field: u32,
        value: *const kh_value,
        cell: *mut c_void,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_scene_info {
    pub size: u64,
    pub id: kh_name,
    pub state: u32,
    pub visible: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_use {
    pub kind: kh_str,
    pub id: kh_str,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_scene_plan {
    pub size: u64,
    pub id: kh_name,
    pub kind: kh_name,
    pub role: kh_name,
    pub uses: kh_list,
    pub kit: kh_str,
    pub config: kh_value,
    pub stops_time: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_link {
    pub from: kh_name,
    pub to: kh_name,
    pub label: kh_str,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_flow {
    pub size: u64,
    pub start: kh_name,
    pub menu: kh_name,
    pub loading: kh_name,
    pub end: kh_name,
    pub order: kh_list,
    pub links: kh_list,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_scenes {
    pub size: u64,
    pub create: unsafe extern "C" fn(
        context: *mut kh_context,
        id: kh_name,
        scene: *mut kh_entity,
    ) -> kh_status,
    pub change: unsafe extern "C" fn(
        context: *mut kh_context,
        scene: kh_entity,
        state: u32,
        visible: u32,
    ) -> kh_status,
    pub find: unsafe extern "C" fn(
        context: *mut kh_context,
        id: kh_name,
        scene: *mut kh_entity,
    ) -> kh_status,
    pub describe: unsafe extern "C" fn(
        context: *mut kh_context,
        scene: kh_entity,
        info: *mut kh_scene_info,
    ) -> kh_status,
    pub stack: unsafe extern "C" fn(context: *mut kh_context, scenes: *mut kh_list) -> kh_status,
    pub raise: unsafe extern "C" fn(context: *mut kh_context, scene: kh_entity) -> kh_status,
    pub emit_after_changes: unsafe extern "C" fn(
        context: *mut kh_context,
        event: kh_id,
        record: *const c_void,
        size: u64,
    ) -> kh_status,
    pub preload:
        unsafe extern "C" fn(context: *mut kh_context, id: kh_name, delay: u64) -> kh_status,
    pub declare:
        unsafe extern "C" fn(context: *mut kh_context, plan: *const kh_scene_plan) -> kh_status,
    pub declare_flow:
        unsafe extern "C" fn(context: *mut kh_context, flow: *const kh_flow) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_settings {
    pub size: u64,
    pub declare: unsafe extern "C" fn(
        context: *mut kh_context,
        name: *const kh_value,
        schema: *const kh_value,
    ) -> kh_status,
    pub get: unsafe extern "C" fn(
        context: *mut kh_context,
        name: kh_str,
        value: *mut kh_value,
    ) -> kh_status,
    pub set: unsafe extern "C" fn(context: *mut kh_context, choices: *const kh_value) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_timer {
    pub size: u64,
    pub event: u64,
    pub record: *const c_void,
    pub record_size: u64,
    pub delay: u64,
    pub period: u64,
    pub owner: kh_entity,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_timers {
    pub size: u64,
    pub set: unsafe extern "C" fn(
        context: *mut kh_context,
        timer: *const kh_timer,
        handle: *mut i64,
    ) -> kh_status,
    pub cancel: unsafe extern "C" fn(context: *mut kh_context, handle: i64) -> kh_status,
    pub remaining:
        unsafe extern "C" fn(context: *mut kh_context, handle: i64, ticks: *mut u64) -> kh_status,
    pub next: unsafe extern "C" fn(
        context: *mut kh_context,
        after: i64,
        event: kh_id,
        handle: *mut i64,
        record: *mut *const c_void,
    ) -> kh_status,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_value {
    pub type_: u64,
    pub as_: kh_value_as,
    pub node: *const kh_node,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct kh_values {
    pub size: u64,
    pub at: unsafe extern "C" fn(
        node: *const kh_node,
        index: u64,
        key: *mut kh_value,
        value: *mut kh_value,
    ) -> kh_status,
    pub find:
        unsafe extern "C" fn(node: *const kh_node, key: kh_str, value: *mut kh_value) -> kh_status,
    pub make_list: unsafe extern "C" fn(
        context: *mut kh_context,
        items: *const kh_value,
        count: u64,
        list: *mut kh_value,
    ) -> kh_status,
    pub make_map: unsafe extern "C" fn(
        context: *mut kh_context,
        keys: *const kh_str,
        items: *const kh_value,
        count: u64,
        map: *mut kh_value,
    ) -> kh_status,
}

include!("helpers.rs");
