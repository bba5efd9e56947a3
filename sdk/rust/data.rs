// Converts each field type to and from the host's layout.

/// Owns the lists that a record in the host's layout points to.
pub struct Scratch<'a> {
    context: &'a Context,
    lists: Vec<Vec<u64>>,
}

/// The type of a field, or a record. Only the SDK and generated code implement it.
///
/// # Safety
/// `Raw` must be integers, with room and alignment for `SIZE` bytes of the host's layout.
pub unsafe trait Data: Clone + 'static {
    #[doc(hidden)]
    const SIZE: usize;
    #[doc(hidden)]
    const IS_PLAIN: bool;
    #[doc(hidden)]
    type Raw;

    /// # Safety
    /// `at` must point at a live value of this type in the host's layout.
    #[doc(hidden)]
    unsafe fn load(context: &Context, at: *const u8) -> Self;

    /// # Safety
    /// `at` must have room for the value. The stored value points into `self` and `scratch`.
    #[doc(hidden)]
    unsafe fn store(&self, scratch: &mut Scratch, at: *mut u8);

    /// Like `==`, but compares bits, so that NaN equals itself.
    #[doc(hidden)]
    fn is_same(&self, other: &Self) -> bool;
}

/// A type with the same layout in the host and in Rust, so `World::runs` can lend a slice of it.
///
/// # Safety
/// Its layout must be the host's.
pub unsafe trait Plain: Data + Copy {}

macro_rules! plain_data {
    ($($type:ty),*) => {$(
        unsafe impl Plain for $type {}
        unsafe impl Data for $type {
            const SIZE: usize = size_of::<$type>();
            const IS_PLAIN: bool = true;
            type Raw = u64;

            unsafe fn load(_: &Context, at: *const u8) -> Self {
                at.cast::<Self>().read_unaligned()
            }

            unsafe fn store(&self, _: &mut Scratch, at: *mut u8) {
                at.cast::<Self>().write_unaligned(*self)
            }

            fn is_same(&self, other: &Self) -> bool {
                type Bytes = [u8; size_of::<$type>()];
                unsafe { *(self as *const Self).cast::<Bytes>() == *(other as *const Self).cast::<Bytes>() }
            }
        }
    )*};
}
plain_data!(bool, u8, u16, i32, u32, i64, f32, f64, Name, Entity);

unsafe impl Data for () {
    const SIZE: usize = 0;
    const IS_PLAIN: bool = true;
    type Raw = u64;

    unsafe fn load(_: &Context, _: *const u8) {}
    unsafe fn store(&self, _: &mut Scratch, _: *mut u8) {}
    fn is_same(&self, _: &()) -> bool {
        true
    }
}

/// The caller chooses the lifetime. Invalid UTF-8 stops the world.
unsafe fn view<'a>(text: kh_str) -> &'a str {
    if text.size == 0 {
        return "";
    }
    std::str::from_utf8(slice::from_raw_parts(text.data, text.size as usize))
        .unwrap_or_else(|_| fail("the host gave a text that is not UTF-8"))
}

/// The address of each item. The stride may be larger than the size that this kit was built with.
fn items_of(list: kh_list) -> impl Iterator<Item = *const u8> {
    let first = list.data.cast::<u8>();
    (0..list.count).map(move |index| first.wrapping_add((index * list.stride) as usize))
}

unsafe impl Data for String {
    const SIZE: usize = size_of::<kh_str>();
    const IS_PLAIN: bool = false;
    type Raw = [u64; 2];

    unsafe fn load(_: &Context, at: *const u8) -> String {
        view(at.cast::<kh_str>().read_unaligned()).into()
    }

    unsafe fn store(&self, _: &mut Scratch, at: *mut u8) {
        at.cast::<kh_str>().write_unaligned(kh_text(self))
    }

    fn is_same(&self, other: &String) -> bool {
        self == other
    }
}

unsafe impl<T: Data> Data for Vec<T> {
    const SIZE: usize = size_of::<kh_list>();
    const IS_PLAIN: bool = false;
    type Raw = [u64; 3];

    unsafe fn load(context: &Context, at: *const u8) -> Vec<T> {
        let items = items_of(at.cast::<kh_list>().read_unaligned());
        items.map(|item| T::load(context, item)).collect()
    }

    unsafe fn store(&self, scratch: &mut Scratch, at: *mut u8) {
        let mut words = vec![0; self.len() * T::SIZE / 8 + 1];
        let first = words.as_mut_ptr().cast::<u8>();
        for (index, item) in self.iter().enumerate() {
            item.store(scratch, first.add(index * T::SIZE));
        }
        scratch.lists.push(words);
        at.cast::<kh_list>().write_unaligned(kh_list {
            data: first.cast(),
            count: self.len() as u64,
            stride: T::SIZE as u64,
        })
    }

    fn is_same(&self, other: &Vec<T>) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.is_same(b))
    }
}

unsafe impl Data for Value {
    const SIZE: usize = size_of::<kh_value>();
    const IS_PLAIN: bool = false;
    type Raw = [u64; 4];

    unsafe fn load(context: &Context, at: *const u8) -> Value {
        let raw = at.cast::<kh_value>().read_unaligned();
        Node { context, raw }.to_value()
    }

    unsafe fn store(&self, scratch: &mut Scratch, at: *mut u8) {
        let raw = self.to_raw(scratch.context);
        at.cast::<kh_value>().write_unaligned(raw)
    }

    fn is_same(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Real(a), Value::Real(b)) => a.is_same(b),
            (Value::List(a), Value::List(b)) => a.is_same(b),
            (Value::Map(a), Value::Map(b)) => {
                a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| a.is_same(b))
            }
            _ => self == other,
        }
    }
}

impl Value {
    /// Text is borrowed from `self`. The host keeps a list or a map until the callback returns.
    fn to_raw(&self, context: &Context) -> kh_value {
        let mut raw = KH_NULL;
        match self {
            Value::Null => {}
            Value::Bool(value) => (raw.type_, raw.as_.integer) = (KH_VALUE_BOOL, *value as i64),
            Value::Integer(value) => (raw.type_, raw.as_.integer) = (KH_VALUE_INTEGER, *value),
            Value::Real(value) => (raw.type_, raw.as_.real) = (KH_VALUE_REAL, *value),
            Value::Text(value) => (raw.type_, raw.as_.text) = (KH_VALUE_TEXT, kh_text(value)),
            Value::Name(value) => (raw.type_, raw.as_.name) = (KH_VALUE_NAME, value.0),
            Value::Entity(value) => (raw.type_, raw.as_.entity) = (KH_VALUE_ENTITY, value.0),
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.to_raw(context)).collect();
                let count = items.len() as u64;
                host!(context, values.make_list(items.as_ptr(), count, &mut raw));
            }
            Value::Map(members) => {
                let keys: Vec<_> = members.keys().map(|key| kh_text(key)).collect();
                let items: Vec<_> = members.values().map(|item| item.to_raw(context)).collect();
                let (keys, count) = (keys.as_ptr(), items.len() as u64);
                host!(
                    context,
                    values.make_map(keys, items.as_ptr(), count, &mut raw)
                );
            }
            Value::Located(Located(index)) => match context.located.borrow().get(*index) {
                Some(found) => raw = *found,
                None => fail("a located value can be used only while its game compiles"),
            },
        }
        raw
    }
}

fn zeroed<T: Data>() -> MaybeUninit<T::Raw> {
    MaybeUninit::zeroed()
}

impl Context {
    fn scratch(&self) -> Scratch<'_> {
        Scratch {
            context: self,
            lists: Vec::new(),
        }
    }

    /// Calls `body` with the data in the host's layout, and its size.
    fn with_raw<T: Data, R>(&self, data: &T, body: impl FnOnce(*mut u8, u64) -> R) -> R {
        let (mut raw, mut scratch) = (zeroed::<T>(), self.scratch());
        let at = raw.as_mut_ptr().cast();
        unsafe { data.store(&mut scratch, at) };
        body(at, T::SIZE as u64)
    }
}
