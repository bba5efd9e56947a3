//! All state lives in the world, so that the host can save, replay and reload it.

/// Kithost's C ABI, and what kit.yaml declares. The names are those of the C headers.
#[allow(dead_code, non_camel_case_types, non_snake_case)]
mod kit {
    include!(concat!(env!("KITHOST_RUST"), "/abi.rs"));
    include!(concat!(env!("OUT_DIR"), "/kit.rs"));
}

use kit::*;
use std::ffi::c_void;

unsafe extern "C" fn on_my_kit_system_count(
    _: *mut c_void,
    context: *mut kh_context,
    _: *const kh_tick,
) -> kh_status {
    kh_guard(|| {
        let step = kh_config(context, "step")?.integer();
        let state = kh_state::<my_kit_state>(context, MY_KIT_STATE)?;
        (*state).total += step;
        let total = (*state).total;
        kh_emit(
            context,
            MY_KIT_EVENT_COUNTED,
            &my_kit_event_counted { total },
        )
    })
}

// A refusal must change nothing, so every check comes before the first write.
unsafe extern "C" fn on_my_kit_verb_take(
    _: *mut c_void,
    context: *mut kh_context,
    call: *const kh_call,
) -> kh_status {
    kh_guard(|| {
        let args = *(*call).args.cast::<my_kit_verb_take>();
        let state = kh_state::<my_kit_state>(context, MY_KIT_STATE)?;
        if args.amount > (*state).total {
            return kh_refuse(context, MY_KIT_REFUSAL_TOO_FEW, "there are too few");
        }
        (*state).total -= args.amount;
        kh_reply(context, &(*state).total)
    })
}

/// Optional callbacks go here, as in `&kh_kit { start: Some(start), ..KIT }`.
#[no_mangle]
extern "C" fn kithost_kit() -> &'static kh_kit {
    &KIT
}
