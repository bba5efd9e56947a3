// The safe API. A kit's generated api.rs includes this as the module `kit::kh`, so `pub(super)`
// marks what is for generated code and not for the kit's author.
//
// Three rules make it sound:
//   - Records, texts and values are copied out of the host. Only `Node` and `World::runs` borrow
//     the host's memory, and neither borrow can outlive its callback.
//   - `World::runs` holds the only `&mut` to the world, so nothing can call the host meanwhile.
//   - A kit's methods take `&self`, because the host may call a kit that is already running.

#[cfg(panic = "abort")]
compile_error!(
    "remove `panic = \"abort\"` from Cargo.toml, so that a panic stops only its own world"
);

/// The raw ABI, for what the safe API does not cover. Get the context from `Context::raw`.
#[allow(non_camel_case_types)]
pub mod abi {
    include!("abi.rs");
}

use abi::*;
use std::any::Any;
use std::cell::{Cell, RefCell, UnsafeCell};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::{size_of, MaybeUninit};
use std::ops::{Deref, DerefMut};
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::{ptr, slice};

/// Calls a host function, and returns whether its status is KH_OK. An error status unwinds.
macro_rules! host {
    ($context:expr, $table:ident.$function:ident($($argument:expr),*)) => {{
        let context: &Context = &$context;
        context.check(unsafe { (context.$table.$function)(context.raw $(, $argument)*) })
    }};
}

/// Invokes a macro once for each length of tuple.
macro_rules! for_tuples {
    ($each:ident) => {
        $each!(A 0);
        $each!(A 0, B 1);
        $each!(A 0, B 1, C 2);
        $each!(A 0, B 1, C 2, D 3);
        $each!(A 0, B 1, C 2, D 3, E 4);
        $each!(A 0, B 1, C 2, D 3, E 4, F 5);
        $each!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
        $each!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
    };
}

include!("types.rs");
include!("data.rs");
include!("record.rs");
include!("node.rs");
include!("context.rs");
include!("reflection.rs");
include!("game.rs");
include!("world.rs");
include!("store.rs");
include!("query.rs");
include!("random.rs");
include!("glue.rs");

/// Deterministic trigonometry. Unlike `f64::sin`, it gives the same bits on every machine.
pub mod math {
    include!("math.rs");
}

/// The host's diagnostic codes that a kit can also use for its own checks.
pub mod codes {
    include!("codes.rs");
}
