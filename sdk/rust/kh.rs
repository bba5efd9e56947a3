// The safe API. A kit's generated api.rs includes this as the module `kit::kh`, so `pub(super)`
// here means "for generated code, and not for the kit's author".
//
// It is sound because of three rules:
//   - Records, texts and values are copied out of the host. Only `Node` and `World::runs` lend its
//     memory, and neither loan can outlive its callback.
//   - `World::runs` holds the world's one `&mut`, so nothing can call the host meanwhile.
//   - A kit's methods take `&self`, since the host may call a kit that is already running.

#[cfg(panic = "abort")]
compile_error!(
    "remove `panic = \"abort\"` from Cargo.toml, so that a panic stops only its own world"
);

/// The raw ABI, for what the safe API does not cover. `Context::raw` gives the context.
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

/// Calls one of the host's functions. An error unwinds, and otherwise this tells if it gave KH_OK.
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

/// Trigonometry that gives the same bits on every machine, which `f64::sin` does not.
pub mod math {
    include!("math.rs");
}

/// The host's diagnostic codes that also suit a kit's own checks.
pub mod codes {
    include!("codes.rs");
}
