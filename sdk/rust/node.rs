// Reading documents.

/// A part of a document that the host holds, and that a diagnostic can point to. A node cannot
/// outlive the callback. To keep its data, copy it with `read` or `to_value`.
///
/// Reading a node as the wrong type gives zero or an empty result.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    context: &'a Context,
    raw: kh_value,
}

impl<'a> Node<'a> {
    /// Returns a map's member, or a null node if there is none.
    pub fn get(&self, key: &str) -> Node<'a> {
        let mut found = self.context.nowhere();
        if self.is_map() {
            unsafe { (self.context.values.find)(self.raw.node, kh_text(key), &mut found.raw) };
        }
        found
    }

    /// Returns a list's item, or a map's member in key order. Past the end, returns a null node.
    pub fn at(&self, index: usize) -> Node<'a> {
        self.entry(index).1
    }

    /// Iterates over a list's items. Any other non-null value counts as a list of one item.
    pub fn items(self) -> impl Iterator<Item = Node<'a>> {
        let alone = (!self.is_list() && !self.is_null()).then_some(self);
        let count = if self.is_list() { self.len() } else { 0 };
        (0..count).map(move |index| self.at(index)).chain(alone)
    }

    /// Iterates over a map's keys and values, in key order.
    pub fn members(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let count = if self.is_map() { self.len() } else { 0 };
        (0..count).map(move |index| self.entry(index))
    }

    /// The number of items in a list or members in a map.
    pub fn len(&self) -> usize {
        match self.raw.type_ {
            KH_VALUE_LIST | KH_VALUE_MAP => unsafe { self.raw.as_.integer as usize },
            _ => 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the value is present in the document, even as an explicit null.
    pub fn exists(&self) -> bool {
        !self.is_null() || !self.raw.node.is_null()
    }

    pub fn is_null(&self) -> bool {
        self.raw.type_ == KH_VALUE_NULL
    }

    pub fn is_text(&self) -> bool {
        self.raw.type_ == KH_VALUE_TEXT
    }

    pub fn is_list(&self) -> bool {
        self.raw.type_ == KH_VALUE_LIST
    }

    pub fn is_map(&self) -> bool {
        self.raw.type_ == KH_VALUE_MAP
    }

    pub fn as_bool(&self) -> bool {
        self.scalar().as_bool()
    }

    pub fn as_integer(&self) -> i64 {
        self.scalar().as_integer()
    }

    pub fn as_real(&self) -> f64 {
        self.scalar().as_real()
    }

    pub fn as_entity(&self) -> Entity {
        self.scalar().as_entity()
    }

    pub fn as_text(&self) -> &'a str {
        match self.raw.type_ {
            KH_VALUE_TEXT => unsafe { view(self.raw.as_.text) },
            _ => "",
        }
    }

    pub fn as_name(&self) -> Name {
        match self.scalar() {
            Value::Name(name) => name,
            _ => self.context.name(self.as_text()),
        }
    }

    /// Converts the node to a `T`, such as a generated config or document struct.
    pub fn read<T: FromNode>(self) -> T {
        T::from_node(self)
    }

    /// Copies the node. The copy has no location in a file.
    pub fn to_value(self) -> Value {
        match self.raw.type_ {
            KH_VALUE_TEXT => self.as_text().into(),
            KH_VALUE_LIST => Value::List(self.items().map(Node::to_value).collect()),
            KH_VALUE_MAP => Value::map(
                self.members()
                    .map(|(key, value)| (key.as_text(), value.to_value())),
            ),
            _ => self.scalar(),
        }
    }

    fn scalar(&self) -> Value {
        let raw = &self.raw.as_;
        match self.raw.type_ {
            KH_VALUE_BOOL => Value::Bool(unsafe { raw.integer } != 0),
            KH_VALUE_INTEGER => Value::Integer(unsafe { raw.integer }),
            KH_VALUE_REAL => Value::Real(unsafe { raw.real }),
            KH_VALUE_NAME => Value::Name(Name(unsafe { raw.name })),
            KH_VALUE_ENTITY => Value::Entity(Entity(unsafe { raw.entity })),
            _ => Value::Null,
        }
    }

    fn entry(&self, index: usize) -> (Node<'a>, Node<'a>) {
        let (mut key, mut value) = (self.context.nowhere(), self.context.nowhere());
        if index < self.len() {
            let at = self.context.values.at;
            unsafe { at(self.raw.node, index as u64, &mut key.raw, &mut value.raw) };
        }
        (key, value)
    }
}

/// A type that a node can be converted to. Generated config and content structs implement it.
pub trait FromNode: Sized {
    fn from_node(node: Node) -> Self;
}

macro_rules! from_nodes {
    ($($type:ty = $method:ident),*) => {$(
        impl FromNode for $type {
            fn from_node(node: Node) -> $type {
                node.$method().into()
            }
        }
    )*};
}
from_nodes!(
    bool = as_bool,
    i64 = as_integer,
    f64 = as_real,
    String = as_text,
    Name = as_name,
    Value = to_value
);

impl<T: FromNode> FromNode for Option<T> {
    fn from_node(node: Node) -> Option<T> {
        (!node.is_null()).then(|| node.read())
    }
}

impl<T: FromNode> FromNode for Vec<T> {
    fn from_node(node: Node) -> Vec<T> {
        node.items().map(Node::read).collect()
    }
}

/// A map from a document. Its entries are sorted by key text, whatever their order in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map<T>(pub Vec<(Name, T)>);

impl<T> Map<T> {
    /// Finds a key's value, with a linear search.
    pub fn get(&self, key: Name) -> Option<&T> {
        let found = self.0.iter().find(|(each, _)| *each == key);
        found.map(|(_, value)| value)
    }
}

impl<T> Deref for Map<T> {
    type Target = [(Name, T)];

    fn deref(&self) -> &[(Name, T)] {
        &self.0
    }
}

impl<T: FromNode> FromNode for Map<T> {
    fn from_node(node: Node) -> Map<T> {
        let read = |(key, value): (Node, Node)| (key.as_name(), value.read());
        Map(node.members().map(read).collect())
    }
}
