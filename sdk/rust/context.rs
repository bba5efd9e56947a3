// The methods that are available both in `compile` and in a world.

/// Stops the world, or fails the compile, with this reason. Unlike `panic!`, it prints nothing.
#[cold]
pub fn fail(reason: impl Into<String>) -> ! {
    resume_unwind(Box::new(reason.into()))
}

/// The severity of a log line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Debug = KH_LOG_DEBUG as isize,
    Info = KH_LOG_INFO as isize,
    Warning = KH_LOG_WARNING as isize,
    Error = KH_LOG_ERROR as isize,
}

/// A parsed path, such as "door.open". Create one with `Context::path`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(kh_id);

macro_rules! context {
    ($($table:ident: $type:ident),*) => {
        /// The methods that `Game` and `World` share. An invalid call stops the world, with the
        /// reason.
        pub struct Context {
            raw: *mut kh_context,
            /// The node for each `Value::Located`. It is empty except in a `Game`.
            located: RefCell<Vec<kh_value>>,
            $($table: &'static $type,)*
        }

        impl Context {
            unsafe fn new(raw: *mut kh_context) -> Context {
                Context { raw, located: RefCell::default(), $($table: kh_host(raw),)* }
            }
        }
    };
}
context!(
    calls: kh_calls, components: kh_components, content: kh_content, entities: kh_entities,
    errors: kh_errors, events: kh_events, files: kh_files, hooks: kh_hooks, ticks: kh_loop,
    names: kh_names, paths: kh_paths, plugins: kh_plugins, queries: kh_queries, random: kh_random,
    reflection: kh_reflection, saves: kh_saves, scenes: kh_scenes, settings: kh_settings,
    timers: kh_timers, values: kh_values
);

/// Creates one of the ABI's sized structs, with only its `size` set.
macro_rules! sized {
    ($type:ident) => {
        $type {
            size: size_of::<$type>() as u64,
            ..unsafe { std::mem::zeroed() }
        }
    };
}

impl Context {
    /// Returns the raw context, for unsafe calls through `kh::abi`.
    pub fn raw(&self) -> *mut kh_context {
        self.raw
    }

    /// Writes a line to the log, tagged with the kit and the tick.
    pub fn log(&self, level: Level, message: &str) {
        host!(self, errors.log(level as u32, kh_text(message)));
    }

    /// Interns a text, and returns its name.
    pub fn name(&self, text: &str) -> Name {
        let mut name = Name::NONE;
        host!(self, names.intern(kh_text(text), &mut name.0));
        name
    }

    /// Returns a name's text.
    pub fn text(&self, name: Name) -> &str {
        let mut text = kh_text("");
        host!(self, names.text(name.0, &mut text));
        unsafe { view(text) }
    }

    /// Returns a hint for a name that is not one of the candidates, such as `did you mean "x"?`.
    pub fn suggest(&self, name: Name, candidates: &[Name]) -> String {
        let mut hint = kh_text("");
        host!(
            self,
            names.suggest(name.0, &kh_items(candidates), &mut hint)
        );
        unsafe { view(hint) }.into()
    }

    /// Returns the candidate that `name` is most likely a misspelling of, if any is close.
    pub fn closest(&self, name: Name, candidates: &[Name]) -> Option<Name> {
        let (mut found, candidates) = (Name::NONE, kh_items(candidates));
        host!(self, names.closest(name.0, &candidates, &mut found.0)).then_some(found)
    }

    /// Parses a path. A path from `compile` is valid in every world. A later one is valid only in
    /// its own world.
    pub fn path(&self, text: &str) -> Path {
        let mut path = Path(0);
        host!(self, paths.bind(kh_text(text), &mut path.0));
        path
    }

    /// Returns false if the declaration belongs to an optional dependency that is not in the game.
    pub fn is_available<D: Declared>(&self) -> bool {
        let mut found = sized!(kh_declaration);
        host!(self, reflection.describe(D::ID, &mut found))
    }

    pub fn has_kit(&self, id: &str) -> bool {
        self.has_document("config", id)
    }

    pub fn has_asset(&self, id: &str) -> bool {
        self.has_document("asset", id)
    }

    /// Whether the document exists, either now or in the game as it was authored. `kind` is "NAME"
    /// or "KIT.NAME".
    pub fn has_document(&self, kind: &str, id: &str) -> bool {
        let target = format!("{kind}/{id}");
        host!(self, content.has(kh_text(&target)))
    }

    /// Reads the config of this kit or of a dependency. It converts the whole config on each call,
    /// so do not call it every tick.
    pub fn config_of<C: KitConfig>(&self) -> C {
        self.config_source::<C>().read()
    }

    /// Returns the same config as a node, for diagnostics.
    pub fn config_source<C: KitConfig>(&self) -> Node<'_> {
        let mut config = self.nowhere();
        host!(self, content.config(kh_text(C::KIT), &mut config.raw));
        config
    }

    /// Reads every document of a kind, by id. It converts them all on each call, so do not call it
    /// every tick.
    pub fn documents<C: Content>(&self) -> Map<C::Document> {
        self.document_sources::<C>().read()
    }

    /// Reads the only document of a single-file content kind, if the game has that file.
    pub fn document<C: Content>(&self) -> Option<C::Document> {
        let first = self.document_sources::<C>().members().next();
        first.map(|(_, document)| document.read())
    }

    /// Returns a kind's documents as a map of nodes, for diagnostics.
    pub fn document_sources<C: Content>(&self) -> Node<'_> {
        let mut documents = self.nowhere();
        host!(self, content.documents(C::ID, &mut documents.raw));
        documents
    }

    /// Returns a null node. A diagnostic at that node points to the kit's entry in game.yaml.
    pub fn nowhere(&self) -> Node<'_> {
        Node {
            context: self,
            raw: KH_NULL,
        }
    }

    /// Reports a warning. It is shown to the author while a game compiles or a save loads. At other
    /// times it is logged.
    pub fn warning(&self, at: Node, code: &str, message: &str, hint: &str) {
        self.report(KH_SEVERITY_WARNING, at, code, message, hint);
    }

    /// Calls a verb or a service function. If its optional kit is not in the game, the call is
    /// refused with an empty code.
    pub fn call<C: Callable>(&self, args: C) -> Result<C::Output> {
        self.call_as(Caller::default(), args)
    }

    /// Like `call`, on behalf of `caller`.
    pub fn call_as<C: Callable>(&self, caller: Caller, args: C) -> Result<C::Output> {
        let mut result = zeroed::<C::Output>();
        let result = result.as_mut_ptr().cast::<u8>();
        self.with_raw(&args, |record, size| unsafe {
            let request = caller.request(record, size);
            self.call_raw(C::ID, &request, result, C::Output::SIZE as u64)?;
            Ok(C::Output::load(self, result))
        })
    }

    unsafe fn call_raw(&self, id: kh_id, request: &kh_call, result: *mut u8, size: u64) -> Result {
        let mut outcome: kh_outcome = std::mem::zeroed();
        outcome.size = size_of::<kh_outcome>() as u64;
        (outcome.result, outcome.result_size) = (result.cast(), size);
        let status = (self.calls.call)(self.raw, id, request, &mut outcome);
        match status {
            KH_ABSENT => refuse(Name::NONE, "its kit is not in this game"),
            _ if self.check(status) => Ok(()),
            _ => refuse(Name(outcome.code), view(outcome.message)),
        }
    }

    /// `T` must be the field's type. Returns false if the entity does not have the component.
    unsafe fn assign<T: Data>(&self, entity: Entity, id: kh_id, field: u32, value: &T) -> bool {
        let assign = self.components.assign;
        self.with_raw(value, |cell, _| {
            self.check(assign(self.raw, entity.0, id, field, cell.cast()))
        })
    }

    fn report(&self, severity: u64, at: Node, code: &str, message: &str, hint: &str) {
        let diagnostic = kh_diagnostic {
            size: size_of::<kh_diagnostic>() as u64,
            severity,
            where_: at.raw.node,
            code: kh_text(code),
            message: kh_text(message),
            hint: kh_text(hint),
        };
        host!(self, content.report(&diagnostic));
    }

    #[inline]
    fn check(&self, status: kh_status) -> bool {
        if status < 0 {
            fail(self.last_error())
        }
        status == KH_OK
    }

    #[cold]
    fn last_error(&self) -> String {
        let mut message = kh_text("");
        unsafe {
            (self.errors.last_error)(self.raw, &mut message);
            view(message).into()
        }
    }
}
