// The game as `compile` sees it.

/// What `compile` receives: access to config and content, but no world. It also has the methods of
/// `Context`.
pub struct Game(Context);

impl Deref for Game {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.0
    }
}

/// A text file that a document refers to.
#[derive(Clone, Copy)]
pub struct File<'a> {
    /// Relative to content/.
    pub path: &'a str,
    /// With LF line endings, however the file was saved.
    pub text: &'a str,
    pub source: Node<'a>,
}

/// How often a system runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    Every { ticks: u64, offset: u64 },
    Hz(f64),
}

impl Game {
    /// Reports an error at a value or a key. The game will not open, but continue and report any
    /// other errors.
    pub fn error(&self, at: Node, code: &str, message: &str, hint: &str) {
        self.report(KH_SEVERITY_ERROR, at, code, message, hint);
    }

    /// Wraps part of a document, to pass to a dependency's `compile` service. That kit can then
    /// report errors at the right lines, and find out which plugin wrote them.
    pub fn located(&self, node: Node) -> Value {
        let mut located = self.0.located.borrow_mut();
        located.push(node.raw);
        Value::Located(Located(located.len() - 1))
    }

    /// Like `documents_of`, but reduces each document to the members named `key`. With an empty
    /// key, reads only the ids. An edit in play to any other part then does not compile this kit
    /// again.
    pub fn excerpts_of(&self, kind: &str, key: &str) -> Node<'_> {
        let (mut found, all, key) = (self.nowhere(), kh_text(""), kh_text(key));
        if let Some(id) = self.bind(Kind::Content, kind) {
            host!(self, content.excerpts(id, all, key, &mut found.raw));
        }
        found
    }

    /// Reads a text file. `path` is relative to the folder of the file in which it is written. On
    /// failure, reports the error and returns `None`.
    pub fn open(&self, path: Node) -> Option<File<'_>> {
        let mut file = sized!(kh_file);
        host!(self, files.open(&path.raw, &mut file)).then(|| File {
            path: unsafe { view(file.path) },
            text: unsafe { view(file.text) },
            source: self.place(file.node),
        })
    }

    /// Parses a file as JSON. On failure, reports the error and returns `None`.
    pub fn parse_json(&self, file: &File) -> Option<Node<'_>> {
        let mut document = self.nowhere();
        host!(self, files.parse(file.source.raw.node, &mut document.raw)).then_some(document)
    }

    /// Returns the location of one byte of the file's text, for a diagnostic.
    pub fn locate(&self, file: &File, offset: usize) -> Node<'_> {
        let (mut found, file) = (ptr::null(), file.source.raw.node);
        host!(self, files.locate(file, offset as u64, &mut found));
        self.place(found)
    }

    /// Returns the plugin that wrote this node or anything inside it.
    pub fn author(&self, node: Node) -> Option<Name> {
        let mut plugin = Name::NONE;
        host!(self, plugins.author(node.raw.node, &mut plugin.0)).then_some(plugin)
    }

    /// If a plugin wrote `node` and is not allowed to use `name`, reports an error and returns
    /// false.
    pub fn permit(&self, node: Node, kind: Kind, name: &str) -> bool {
        let name = kh_text(name);
        host!(self, plugins.permit(node.raw.node, kind as u32, name))
    }

    /// Declares that saves refer to something by this name, so that a migration can rename or
    /// remove it. See `kh_saves.declare` in saves.h.
    pub fn declare_saved_name(&self, kind: &str, id: &str, owner: &str) {
        let [kind, id, owner] = [kind, id, owner].map(kh_text);
        host!(self, saves.declare(kind, id, owner));
    }

    /// Adds a name to a set that a manifest declares under `names`.
    pub fn define_name(&self, set: &str, name: Node) {
        host!(self, content.define_name(kh_text(set), &name.raw));
    }

    /// Records a use of a name. The host warns at `name` if it is not in the set when every kit has
    /// compiled.
    pub fn mention_name(&self, set: &str, name: Node) {
        host!(self, content.mention_name(kh_text(set), &name.raw));
    }

    /// Declares a user setting. `schema` is a JSON Schema with a `default`. The host reports an
    /// invalid declaration.
    pub fn declare_setting(&self, name: &str, schema: &Value) {
        let (name, schema) = (Value::from(name), schema.to_raw(self));
        host!(self, settings.declare(&name.to_raw(self), &schema));
    }

    /// Sets the game's tick rate, and the most ticks that one frame may run to catch up.
    pub fn configure_tick(&self, hz: u32, max_catch_up: u32) {
        host!(self, ticks.configure(hz, max_catch_up));
    }

    /// Sets how often a system runs. `system` is a text that names one system, or a kit for all of
    /// that kit's systems.
    pub fn set_period(&self, system: Node, period: Period) {
        let mut raw = sized!(kh_period);
        raw.where_ = system.raw.node;
        (raw.every, raw.offset, raw.hz) = match period {
            Period::Every { ticks, offset } => (ticks, offset, 0.0),
            Period::Hz(hz) => (1, 0, hz),
        };
        host!(self, ticks.set_period(kh_text(system.as_text()), &raw));
    }

    fn place(&self, node: *const kh_node) -> Node<'_> {
        let mut place = self.nowhere();
        place.raw.node = node;
        place
    }
}
