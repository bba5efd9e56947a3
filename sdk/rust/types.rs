// Names, entities, values and results.

/// Text that is stored and compared as one integer. Create a name with `world.name`, and get its
/// text with `world.text`. The default is the empty text.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub(super) kh_name);

impl Name {
    pub const NONE: Name = Name(0);

    /// Whether this is the name of `text`. It needs no call to the host.
    pub const fn is(self, text: &str) -> bool {
        self.0 == kh_hash_name(text)
    }
}

/// A handle to an entity. It is safe to keep after the entity has died.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(kh_entity);

impl Entity {
    pub const NONE: Entity = Entity(0);
    /// The entity named "world", which never dies.
    pub const WORLD: Entity = Entity(KH_WORLD_ENTITY);

    pub const fn handle(self) -> u64 {
        self.0
    }

    fn if_some(self) -> Option<Entity> {
        (self != Entity::NONE).then_some(self)
    }
}

/// A dynamically typed value, such as a field of type `value` holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Integer(i64),
    Real(f64),
    Text(String),
    Name(Name),
    Entity(Entity),
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
    /// A part of a document, with its location. Create one with `Game::located`.
    Located(Located),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Located(usize);

/// Reading a value as the wrong type gives zero or an empty result.
impl Value {
    pub fn as_bool(&self) -> bool {
        *self == Value::Bool(true)
    }

    pub fn as_integer(&self) -> i64 {
        match *self {
            Value::Integer(number) => number,
            Value::Real(number) => number as i64,
            _ => 0,
        }
    }

    pub fn as_real(&self) -> f64 {
        match *self {
            Value::Real(number) => number,
            _ => self.as_integer() as f64,
        }
    }

    pub fn as_text(&self) -> &str {
        match self {
            Value::Text(text) => text,
            _ => "",
        }
    }

    /// Also accepts an integer, because documents store entities as integers.
    pub fn as_entity(&self) -> Entity {
        match *self {
            Value::Entity(entity) => entity,
            _ => Entity(self.as_integer() as u64),
        }
    }

    /// Returns a map's member, or null if there is none.
    pub fn get(&self, key: &str) -> &Value {
        match self {
            Value::Map(members) => members.get(key).unwrap_or(&Value::Null),
            _ => &Value::Null,
        }
    }

    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// Creates a map, as in `Value::map([("item", "seed".into()), ("count", 3.into())])`.
    pub fn map<'a>(members: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        let owned = members.into_iter().map(|(key, value)| (key.into(), value));
        Value::Map(owned.collect())
    }
}

macro_rules! values_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                Value::$variant(value.into())
            }
        }
    )*};
}
values_from!(
    bool => Bool, i32 => Integer, i64 => Integer, f64 => Real, &str => Text, String => Text,
    Name => Name, Entity => Entity, Vec<Value> => List
);

/// Declines a call. A refusal is an ordinary result, not an error. It must leave the world
/// unchanged, so refuse before your first write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: Name,
    pub message: String,
}

/// The result of a verb, a service function or a hook handler.
pub type Result<T = (), E = Refusal> = std::result::Result<T, E>;

/// Refuses a call, as in `return refuse(refusals::TOO_FEW, "there are too few");`.
pub fn refuse<T>(code: Name, message: impl Into<String>) -> Result<T> {
    let message = message.into();
    Err(Refusal { code, message })
}

/// Who a call is made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Game = KH_ORIGIN_GAME as isize,
    Player = KH_ORIGIN_PLAYER as isize,
    Tool = KH_ORIGIN_TOOL as isize,
    Plugin = KH_ORIGIN_PLUGIN as isize,
}

/// Who makes a call, and on whose behalf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caller {
    /// The entity that rules call `self`.
    pub subject: Entity,
    pub actor: Entity,
    pub origin: Origin,
    /// The player or plugin that makes the call.
    pub sender: Name,
    /// One bit for each argument that the caller omitted.
    pub omitted: u64,
}

impl Caller {
    /// Whether the caller passed this argument, as in `gave(Take::AMOUNT)`.
    pub fn gave<R, T>(&self, argument: Field<R, T>) -> bool {
        (self.omitted >> argument.index) & 1 == 0
    }

    fn from_raw(call: &kh_call) -> Caller {
        Caller {
            subject: Entity(call.self_),
            actor: Entity(call.actor),
            origin: match call.origin {
                KH_ORIGIN_PLAYER => Origin::Player,
                KH_ORIGIN_TOOL => Origin::Tool,
                KH_ORIGIN_PLUGIN => Origin::Plugin,
                _ => Origin::Game,
            },
            sender: Name(call.sender),
            omitted: call.omitted,
        }
    }

    fn request(&self, args: *mut u8, size: u64) -> kh_call {
        kh_call {
            size: size_of::<kh_call>() as u64,
            args: args.cast(),
            args_size: size,
            omitted: self.omitted,
            self_: self.subject.0,
            actor: self.actor.0,
            origin: self.origin as u64,
            sender: self.sender.0,
        }
    }
}
