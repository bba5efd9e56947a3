// The traits that generated code implements for each declaration.

/// Something that a manifest declares.
///
/// # Safety
/// `ID` must be its place among the library's imports. Only generated code implements this trait
/// and those that build on it.
pub unsafe trait Declared {
    #[doc(hidden)]
    const ID: kh_id;
    /// As "KIT.NAME".
    const QUALIFIED_NAME: &'static str;
}

/// A struct of a manifest's fields.
///
/// # Safety
/// Its fields must be those of the manifest, in order.
pub unsafe trait Record: Data + Default {
    #[doc(hidden)]
    const FIELD_COUNT: usize;

    /// # Safety
    /// `columns` must have a live column for each field, and `row` must lie within them.
    #[doc(hidden)]
    unsafe fn load_row(context: &Context, columns: *const *mut c_void, row: usize) -> Self;

    #[doc(hidden)]
    fn write_changes(&self, before: &Self, to: &Destination);
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident),*) => {$(
        $(#[$doc])*
        ///
        /// # Safety
        /// The declaration must be of this kind.
        pub unsafe trait $kind: Record + Declared {}
    )*};
}
kinds!(
    /// A component.
    Component,
    /// A kit's state.
    StateRecord,
    /// An event.
    Event,
    /// A hook.
    Hook
);

/// The arguments of a verb or a service function.
///
/// # Safety
/// `Output` must be its declared result.
pub unsafe trait Callable: Record + Declared {
    type Output: Data;
}

/// A kind of content.
pub trait Content: Declared {
    type Document: FromNode;
}

/// A kit's config.
pub trait KitConfig: FromNode {
    const KIT: &'static str;
}

/// Identifies one field of a record, such as `Tree::AGE`.
pub struct Field<R, T> {
    pub(super) index: u32,
    pub(super) offset: usize,
    pub(super) types: PhantomData<fn(R) -> T>,
}

impl<R, T> Clone for Field<R, T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<R, T> Copy for Field<R, T> {}

#[derive(Clone, Copy)]
enum Target {
    /// A component, or the kit's state if there is no entity.
    Stored(Entity, kh_id),
    /// A component that a query is visiting, whose plain fields can be written in place.
    Row(Entity, kh_id, *const *mut c_void, usize),
    /// The hook that is being handled.
    Hook,
}

/// Where a record's changed fields are written.
pub struct Destination<'a> {
    context: &'a Context,
    target: Target,
}

impl Destination<'_> {
    /// # Safety
    /// `T` must be the type of the target's field at `index`.
    #[inline(always)]
    pub(super) unsafe fn write<T: Data>(&self, index: u32, value: &T) {
        let context = self.context;
        match self.target {
            Target::Row(_, _, columns, row) if T::IS_PLAIN => {
                let column = columns.add(index as usize).read().cast::<u8>();
                value.store(&mut context.scratch(), column.add(row * T::SIZE));
            }
            Target::Stored(entity, id) | Target::Row(entity, id, ..) => {
                context.assign(entity, id, index, value);
            }
            Target::Hook => context.with_raw(value, |cell, _| {
                context.check((context.hooks.change)(context.raw, index, cell.cast()));
            }),
        }
    }
}

/// Defines a record. Each field is `INDEX CONSTANT name: Type [OFFSET] = default;`.
macro_rules! record {
    ($(#[$doc:meta])* $record:ident [$size:literal] {$(
        $(#[$field_doc:meta])*
        $index:literal $constant:ident $field:ident: $type:ty [$offset:literal] = $default:expr;
    )*}) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $record {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $record {$(
            pub const $constant: kh::Field<$record, $type> = kh::Field {
                index: $index,
                offset: $offset,
                types: ::std::marker::PhantomData,
            };
        )*}

        impl ::std::default::Default for $record {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        #[allow(unused_variables)]
        unsafe impl kh::Data for $record {
            const SIZE: usize = $size;
            const IS_PLAIN: bool = true $(&& <$type as kh::Data>::IS_PLAIN)*;
            type Raw = [u64; $size / 8 + 1];

            unsafe fn load(context: &kh::Context, at: *const u8) -> Self {
                Self { $($field: kh::Data::load(context, at.add($offset)),)* }
            }

            unsafe fn store(&self, scratch: &mut kh::Scratch, at: *mut u8) {
                $(kh::Data::store(&self.$field, scratch, at.add($offset));)*
            }

            fn is_same(&self, other: &Self) -> bool {
                true $(&& kh::Data::is_same(&self.$field, &other.$field))*
            }
        }

        #[allow(unused_variables)]
        unsafe impl kh::Record for $record {
            const FIELD_COUNT: usize = <[u32]>::len(&[$($index),*]);

            #[inline]
            unsafe fn load_row(
                context: &kh::Context,
                columns: *const *mut ::std::ffi::c_void,
                row: usize,
            ) -> Self {
                Self { $($field: kh::load_cell(context, columns, $index, row),)* }
            }

            #[inline]
            fn write_changes(&self, before: &Self, to: &kh::Destination) {$(
                if !kh::Data::is_same(&self.$field, &before.$field) {
                    unsafe { to.write($index, &self.$field) }
                }
            )*}
        }
    };
}
pub(super) use record;

/// Links a type to its declaration.
macro_rules! declare {
    ($type:ident, $id:literal, $name:literal) => {
        unsafe impl kh::Declared for $type {
            const ID: u32 = $id;
            const QUALIFIED_NAME: &'static str = $name;
        }
    };
}
pub(super) use declare;

pub(super) unsafe fn load_cell<T: Data>(
    context: &Context,
    columns: *const *mut c_void,
    field: usize,
    row: usize,
) -> T {
    let column = columns.add(field).read().cast::<u8>();
    T::load(context, column.add(row * T::SIZE))
}
