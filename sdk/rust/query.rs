// Loops over entities.

/// Which entities a query visits. By default it visits the world's own entities and those of
/// running scenes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    pub paused: bool,
    pub dormant: bool,
    /// If set, the query visits only this scene, whatever its state.
    pub scene: Entity,
}

impl Scope {
    /// Visits paused and dormant scenes too.
    pub const EVERYWHERE: Scope = Scope {
        paused: true,
        dormant: true,
        scene: Entity::NONE,
    };
}

/// The terms that are passed to the host.
pub struct Terms {
    all: [MaybeUninit<kh_term>; Terms::LIMIT],
    count: usize,
}

impl Terms {
    const LIMIT: usize = 128;

    fn new() -> Terms {
        Terms {
            all: [MaybeUninit::uninit(); Terms::LIMIT],
            count: 0,
        }
    }

    fn push(&mut self, component: kh_id, field: u32, access: u32) {
        if self.count == Terms::LIMIT {
            fail(format!("a query may have {} fields", Terms::LIMIT))
        }
        self.all[self.count].write(kh_term {
            component,
            field,
            access,
        });
        self.count += 1;
    }

    fn iter(&self) -> impl Iterator<Item = kh_term> + '_ {
        let set = self.all[..self.count].iter();
        set.map(|term| unsafe { term.assume_init() })
    }
}

/// One entity in a query. Its columns start at those of the term that receives it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    context: &'a Context,
    entity: Entity,
    columns: *const *mut c_void,
    index: usize,
}

/// What `World::each` passes: a component, an `Option` of one, `With`, `Without`, or a tuple of
/// those.
///
/// # Safety
/// It must use only the `COLUMNS` columns that it describes. Only the SDK implements it.
pub unsafe trait Query: Clone {
    #[doc(hidden)]
    const COLUMNS: usize;
    #[doc(hidden)]
    fn describe(terms: &mut Terms, access: u32);

    /// # Safety
    /// The row must be of a query with these terms.
    #[doc(hidden)]
    unsafe fn fetch(row: Row) -> Self;

    /// # Safety
    /// As for `fetch`, and the terms must have been described for writing.
    #[doc(hidden)]
    unsafe fn write_back(&self, _before: &Self, _row: Row) {}
}

unsafe impl<C: Component> Query for C {
    const COLUMNS: usize = C::FIELD_COUNT + (C::FIELD_COUNT == 0) as usize;

    fn describe(terms: &mut Terms, access: u32) {
        (0..C::FIELD_COUNT as u32).for_each(|field| terms.push(C::ID, field, access));
        if C::FIELD_COUNT == 0 {
            terms.push(C::ID, 0, KH_TERM_WITH);
        }
    }

    unsafe fn fetch(row: Row) -> C {
        C::load_row(row.context, row.columns, row.index)
    }

    unsafe fn write_back(&self, before: &C, row: Row) {
        let target = Target::Row(row.entity, C::ID, row.columns, row.index);
        let context = row.context;
        self.write_changes(before, &Destination { context, target });
    }
}

/// In `each_mut`, changing `None` to `Some` adds the component, and the reverse removes it.
unsafe impl<C: Component> Query for Option<C> {
    const COLUMNS: usize = C::FIELD_COUNT;

    fn describe(terms: &mut Terms, access: u32) {
        if C::FIELD_COUNT != 0 {
            C::describe(terms, access | KH_TERM_OPTIONAL);
        }
    }

    unsafe fn fetch(row: Row) -> Option<C> {
        let is_there = match C::FIELD_COUNT {
            0 => row.context.row(row.entity, C::ID).is_some(),
            _ => !row.columns.read().is_null(),
        };
        is_there.then(|| C::fetch(row))
    }

    unsafe fn write_back(&self, before: &Option<C>, row: Row) {
        let (context, entity) = (row.context, row.entity.0);
        let kh_components { add, remove, .. } = *context.components;
        match (before, self) {
            (Some(before), Some(now)) => now.write_back(before, row),
            (None, Some(now)) => context.with_raw(now, |record, size| {
                context.check(add(context.raw, entity, C::ID, record.cast(), size));
            }),
            (Some(_), None) => _ = context.check(remove(context.raw, entity, C::ID)),
            (None, None) => {}
        }
    }
}

/// What `World::runs` is given: a plain field such as `Position::X`, `With`, `Without`, or a tuple
/// of those.
///
/// # Safety
/// As for `Query`.
pub unsafe trait Columns<'run>: Copy {
    /// A `&mut [T]` for each field.
    type Slices;
    #[doc(hidden)]
    fn describe_columns(self, terms: &mut Terms);

    /// # Safety
    /// `next` must point at this term's columns, which nothing else may use for `'run`.
    #[doc(hidden)]
    unsafe fn slices(next: &mut *const *mut c_void, count: usize) -> Self::Slices;
}

unsafe impl<'run, C: Component, T: Plain> Columns<'run> for Field<C, T> {
    type Slices = &'run mut [T];

    fn describe_columns(self, terms: &mut Terms) {
        let is_this = |term: kh_term| {
            (term.component, term.field, term.access) == (C::ID, self.index, KH_TERM_WRITE)
        };
        if terms.iter().any(is_this) {
            let component = C::QUALIFIED_NAME;
            fail(format!("`runs` was given a field of {component} twice"))
        }
        terms.push(C::ID, self.index, KH_TERM_WRITE);
    }

    unsafe fn slices(next: &mut *const *mut c_void, count: usize) -> &'run mut [T] {
        let column = std::mem::replace(next, next.add(1)).read();
        slice::from_raw_parts_mut(column.cast(), count)
    }
}

macro_rules! filter {
    ($(#[$doc:meta])* $filter:ident, $access:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $filter<C>(PhantomData<fn() -> C>);

        impl<C: Clone> Copy for $filter<C> {}

        unsafe impl<C: Component> Query for $filter<C> {
            const COLUMNS: usize = 1;

            fn describe(terms: &mut Terms, _: u32) {
                terms.push(C::ID, 0, $access);
            }

            unsafe fn fetch(_: Row) -> Self {
                Self::default()
            }
        }

        unsafe impl<C: Component> Columns<'_> for $filter<C> {
            type Slices = ();

            fn describe_columns(self, terms: &mut Terms) {
                terms.push(C::ID, 0, $access);
            }

            unsafe fn slices(next: &mut *const *mut c_void, _: usize) {
                *next = next.add(1);
            }
        }
    };
}
filter!(
    /// Matches only entities that have the component, without reading it.
    With,
    KH_TERM_WITH
);
filter!(
    /// Matches only entities that do not have the component.
    Without,
    KH_TERM_WITHOUT
);

macro_rules! tuple_query {
    ($($type:ident $index:tt),*) => {
        #[allow(unused_assignments)]
        unsafe impl<$($type: Query),*> Query for ($($type,)*) {
            const COLUMNS: usize = 0 $(+ $type::COLUMNS)*;

            fn describe(terms: &mut Terms, access: u32) {
                $($type::describe(terms, access);)*
            }

            unsafe fn fetch(mut row: Row) -> Self {
                ($({
                    let term = $type::fetch(row);
                    row.columns = row.columns.add($type::COLUMNS);
                    term
                },)*)
            }

            unsafe fn write_back(&self, before: &Self, mut row: Row) {$(
                self.$index.write_back(&before.$index, row);
                row.columns = row.columns.add($type::COLUMNS);
            )*}
        }

        unsafe impl<'run, $($type: Columns<'run>),*> Columns<'run> for ($($type,)*) {
            type Slices = ($($type::Slices,)*);

            fn describe_columns(self, terms: &mut Terms) {
                $(self.$index.describe_columns(terms);)*
            }

            unsafe fn slices(next: &mut *const *mut c_void, count: usize) -> Self::Slices {
                ($($type::slices(next, count),)*)
            }
        }
    };
}
for_tuples!(tuple_query);

impl<S> World<'_, S> {
    /// Calls `body` with a copy of each matching entity's components. The closure's parameter type
    /// selects them: `world.each(|entity, (tree, at): (Tree, Position)| ...)`.
    pub fn each<Q: Query>(&self, body: impl FnMut(Entity, Q)) {
        self.each_in(Scope::default(), body)
    }

    /// Like `each`, for the entities in `scope`.
    pub fn each_in<Q: Query>(&self, scope: Scope, mut body: impl FnMut(Entity, Q)) {
        let each = |row: Row| body(row.entity, unsafe { Q::fetch(row) });
        self.context.rows::<Q>(scope, KH_TERM_READ, each)
    }

    /// Like `each`, but the fields that the closure changes are written back when it returns:
    /// `world.each_mut(|world, entity, tree: &mut Tree| tree.age += 1)`.
    pub fn each_mut<Q: Query>(&mut self, body: impl FnMut(&mut Self, Entity, &mut Q)) {
        self.each_mut_in(Scope::default(), body)
    }

    /// Like `each_mut`, for the entities in `scope`.
    pub fn each_mut_in<Q: Query>(
        &mut self,
        scope: Scope,
        mut body: impl FnMut(&mut Self, Entity, &mut Q),
    ) {
        let context = self.context;
        context.rows::<Q>(scope, KH_TERM_WRITE, |row| {
            let before = unsafe { Q::fetch(row) };
            let mut now = before.clone();
            body(self, row.entity, &mut now);
            unsafe { now.write_back(&before, row) };
        })
    }

    /// For loops that must be fast. Calls the closure once for each run of entities, with a slice
    /// for each field: `world.runs((Position::X, Velocity::DX), |entities, (x, dx)| ...)`. The
    /// closure cannot use the world.
    pub fn runs<C>(
        &mut self,
        columns: C,
        body: impl for<'run> FnMut(&'run [Entity], <C as Columns<'run>>::Slices),
    ) where
        C: for<'run> Columns<'run>,
    {
        self.runs_in(Scope::default(), columns, body)
    }

    /// Like `runs`, for the entities in `scope`.
    pub fn runs_in<C>(
        &mut self,
        scope: Scope,
        columns: C,
        mut body: impl for<'run> FnMut(&'run [Entity], <C as Columns<'run>>::Slices),
    ) where
        C: for<'run> Columns<'run>,
    {
        let mut terms = Terms::new();
        columns.describe_columns(&mut terms);
        self.visit(scope, &terms, &mut |run| unsafe {
            let (mut next, count) = (run.columns, run.count as usize);
            let entities = slice::from_raw_parts(run.entities.cast(), count);
            body(entities, C::slices(&mut next, count))
        })
    }
}

impl Context {
    fn rows<Q: Query>(&self, scope: Scope, access: u32, mut body: impl FnMut(Row)) {
        let mut terms = Terms::new();
        Q::describe(&mut terms, access);
        self.visit(scope, &terms, &mut |run| {
            for index in 0..run.count as usize {
                body(Row {
                    context: self,
                    entity: Entity(unsafe { run.entities.add(index).read() }),
                    columns: run.columns,
                    index,
                });
            }
        })
    }

    /// A panic must not unwind through the host, so it is caught and resumed afterwards.
    fn visit(&self, scope: Scope, terms: &Terms, body: &mut dyn FnMut(&kh_run)) {
        struct Visitor<'a> {
            body: &'a mut dyn FnMut(&kh_run),
            panic: Option<Box<dyn Any + Send>>,
        }
        unsafe extern "C" fn visit_run(user: *mut c_void, run: *const kh_run) -> kh_status {
            let visitor = &mut *user.cast::<Visitor>();
            if (*run).count != 0 {
                visitor.panic = catch_unwind(AssertUnwindSafe(|| (visitor.body)(&*run))).err();
            }
            visitor.panic.as_ref().map_or(KH_OK, |_| KH_REFUSED)
        }

        let query = kh_query {
            size: size_of::<kh_query>() as u64,
            terms: terms.all.as_ptr().cast(),
            term_count: terms.count as u64,
            include: u64::from(scope.paused) * KH_INCLUDE_PAUSED
                + u64::from(scope.dormant) * KH_INCLUDE_DORMANT,
            scene: scope.scene.0,
        };
        let mut visitor = Visitor { body, panic: None };
        let user = ptr::addr_of_mut!(visitor).cast();
        let status = unsafe { (self.queries.each)(self.raw, &query, visit_run, user) };
        if let Some(panic) = visitor.panic {
            resume_unwind(panic);
        }
        self.check(status);
    }
}
