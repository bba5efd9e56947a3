// Entities, components and state.

#[derive(Clone, Copy, Debug, Default)]
pub struct SpawnOptions {
    pub name: Name,
    /// By default the parent's scene, or the world itself.
    pub scene: Entity,
    pub parent: Entity,
}

/// What an entity is spawned with: one component, a tuple of components, or `()`.
///
/// # Safety
/// The parts must describe what `store` writes. Only the SDK implements it.
pub unsafe trait Bundle {
    /// A multiple of 8.
    #[doc(hidden)]
    const STRIDE: usize;
    #[doc(hidden)]
    type Raw;
    #[doc(hidden)]
    type Parts: AsRef<[kh_part]>;

    /// # Safety
    /// `at` must have room for `STRIDE` bytes, as `Raw` has.
    #[doc(hidden)]
    unsafe fn store_parts(&self, scratch: &mut Scratch, at: *mut u8);

    #[doc(hidden)]
    fn parts(at: *const u8) -> Self::Parts;
}

macro_rules! bundle {
    ($($type:ident $index:tt),*) => {
        #[allow(unused_variables, unused_mut, unused_assignments)]
        unsafe impl<$($type: Component),*> Bundle for ($($type,)*) {
            const STRIDE: usize = 0 $(+ size_of::<$type::Raw>())*;
            type Raw = ($($type::Raw,)*);
            type Parts = [kh_part; <[u32]>::len(&[$($index),*])];

            unsafe fn store_parts(&self, scratch: &mut Scratch, mut at: *mut u8) {$(
                self.$index.store(scratch, at);
                at = at.add(size_of::<$type::Raw>());
            )*}

            fn parts(mut at: *const u8) -> Self::Parts {
                [$({
                    let data = at.cast();
                    at = at.wrapping_add(size_of::<$type::Raw>());
                    let (size, stride) = ($type::SIZE as u64, Self::STRIDE as u64);
                    kh_part { component: $type::ID.into(), data, size, stride }
                }),*]
            }
        }
    };
}
bundle!();
for_tuples!(bundle);

unsafe impl<C: Component> Bundle for C {
    const STRIDE: usize = <(C,)>::STRIDE;
    type Raw = C::Raw;
    type Parts = [kh_part; 1];

    unsafe fn store_parts(&self, scratch: &mut Scratch, at: *mut u8) {
        self.store(scratch, at)
    }

    fn parts(at: *const u8) -> [kh_part; 1] {
        <(C,)>::parts(at)
    }
}

/// A copy of a component or of the kit's state, which writes its changed fields back when it is
/// dropped. It borrows the world until then, so nothing can read the stale values.
pub struct Edit<'a, R: Record> {
    now: R,
    before: R,
    to: Destination<'a>,
}

impl<R: Record> Deref for Edit<'_, R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.now
    }
}

impl<R: Record> DerefMut for Edit<'_, R> {
    fn deref_mut(&mut self) -> &mut R {
        &mut self.now
    }
}

impl<R: Record> Drop for Edit<'_, R> {
    fn drop(&mut self) {
        // A second panic during unwinding would abort the process.
        if !std::thread::panicking() {
            self.now.write_changes(&self.before, &self.to);
        }
    }
}

impl<S> World<'_, S> {
    /// Creates an entity with these components, and any components that they require.
    pub fn spawn(&mut self, components: impl Bundle) -> Entity {
        self.spawn_with(SpawnOptions::default(), components)
    }

    /// Like `spawn`, with a name, a scene or a parent.
    pub fn spawn_with<B: Bundle>(&mut self, options: SpawnOptions, components: B) -> Entity {
        let (mut raw, mut entity) = (MaybeUninit::<B::Raw>::zeroed(), [Entity::NONE]);
        unsafe { self.spawn_raw(options, &[components], raw.as_mut_ptr().cast(), &mut entity) };
        entity[0]
    }

    /// Creates an entity for each item. This is faster than calling `spawn` for each.
    pub fn spawn_many<B: Bundle>(&mut self, options: SpawnOptions, items: &[B]) -> Vec<Entity> {
        let mut raw = vec![0u64; items.len() * B::STRIDE / 8];
        let mut entities = vec![Entity::NONE; items.len()];
        unsafe { self.spawn_raw(options, items, raw.as_mut_ptr().cast(), &mut entities) };
        entities
    }

    /// Destroys an entity and its descendants. Returns false if the entity was already dead.
    pub fn despawn(&mut self, entity: Entity) -> bool {
        host!(self, entities.despawn(entity.0))
    }

    pub fn is_alive(&self, entity: Entity) -> bool {
        host!(self, entities.describe(entity.0, ptr::null_mut()))
    }

    /// Finds an entity by "name" or "scene/name".
    pub fn entity(&self, name: &str) -> Option<Entity> {
        let mut found = Entity::NONE;
        host!(self, entities.find(kh_text(name), &mut found.0)).then_some(found)
    }

    pub fn name_of(&self, entity: Entity) -> Name {
        Name(self.info(entity).name)
    }

    pub fn scene_of(&self, entity: Entity) -> Entity {
        Entity(self.info(entity).scene)
    }

    pub fn parent_of(&self, entity: Entity) -> Option<Entity> {
        Entity(self.info(entity).parent).if_some()
    }

    pub fn children_of(&self, entity: Entity) -> Vec<Entity> {
        let first = Entity(self.info(entity).first_child).if_some();
        let next = |child: &Entity| Entity(self.info(*child).next_sibling).if_some();
        std::iter::successors(first, next).collect()
    }

    /// Names an entity. `Name::NONE` removes its name.
    pub fn set_name(&mut self, entity: Entity, name: Name) {
        host!(self, entities.set_name(entity.0, name.0));
    }

    /// Attaches an entity to a parent. `Entity::NONE` detaches it.
    pub fn set_parent(&mut self, entity: Entity, parent: Entity) {
        host!(self, entities.set_parent(entity.0, parent.0));
    }

    /// Moves an entity and its descendants to a scene. `Entity::NONE` means the world itself.
    pub fn set_scene(&mut self, entity: Entity, scene: Entity) {
        host!(self, entities.set_scene(entity.0, scene.0));
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.row(entity, C::ID).is_some()
    }

    /// Returns a copy of the component, or `None` if the entity is dead or does not have it.
    pub fn get<C: Component>(&self, entity: Entity) -> Option<C> {
        let row = self.row(entity, C::ID)?;
        Some(unsafe { C::load_row(self, row.columns, row.index as usize) })
    }

    /// Returns a copy of one field, as in `world.field(entity, Tree::AGE)`.
    pub fn field<C: Component, T: Data>(&self, entity: Entity, field: Field<C, T>) -> Option<T> {
        let row = self.row(entity, C::ID)?;
        Some(unsafe { load_cell(self, row.columns, field.index as usize, row.index as usize) })
    }

    /// Sets one field. Returns false if the entity does not have the component.
    pub fn set_field<C: Component, T: Data>(
        &mut self,
        entity: Entity,
        field: Field<C, T>,
        value: T,
    ) -> bool {
        unsafe { self.assign(entity, C::ID, field.index, &value) }
    }

    /// Returns the component for editing, or `None` if the entity is dead or does not have it.
    pub fn get_mut<C: Component>(&mut self, entity: Entity) -> Option<Edit<'_, C>> {
        let component = self.get(entity)?;
        Some(self.edit(entity, component))
    }

    /// Adds a component, or replaces its value if the entity already has it.
    pub fn add<C: Component>(&mut self, entity: Entity, component: C) {
        self.with_raw(&component, |record, size| {
            host!(self, components.add(entity.0, C::ID, record.cast(), size));
        })
    }

    /// Removes a component. Returns false if the entity did not have it.
    pub fn remove<C: Component>(&mut self, entity: Entity) -> bool {
        host!(self, components.remove(entity.0, C::ID))
    }

    /// Returns a copy of a dependency's state. Stops the world if that is an optional dependency
    /// that is not in the game.
    pub fn state_of<R: StateRecord>(&self) -> R {
        unsafe { R::load(self, self.state_record::<R>()) }
    }

    /// Returns a copy of one field of this kit's state or a dependency's.
    pub fn state_field<R: StateRecord, T: Data>(&self, field: Field<R, T>) -> T {
        unsafe { T::load(self, self.state_record::<R>().add(field.offset)) }
    }

    /// Sets one field of the kit's own state. A kit cannot change another kit's state.
    pub fn set_state_field<R: StateRecord, T: Data>(&mut self, field: Field<R, T>, value: T) {
        unsafe { self.assign(Entity::NONE, R::ID, field.index, &value) };
    }

    pub(super) fn edit<R: Record + Declared>(&mut self, entity: Entity, now: R) -> Edit<'_, R> {
        let (context, before) = (self.context, now.clone());
        let target = Target::Stored(entity, R::ID);
        let to = Destination { context, target };
        Edit { now, before, to }
    }

    /// `raw` must have room for each item, and `entities` must be as long as `items`.
    unsafe fn spawn_raw<B: Bundle>(
        &self,
        options: SpawnOptions,
        items: &[B],
        raw: *mut u8,
        entities: &mut [Entity],
    ) {
        let mut scratch = self.scratch();
        for (index, item) in items.iter().enumerate() {
            item.store_parts(&mut scratch, raw.add(index * B::STRIDE));
        }
        let parts = B::parts(raw);
        let request = kh_spawn {
            size: size_of::<kh_spawn>() as u64,
            count: items.len() as u64,
            parts: parts.as_ref().as_ptr(),
            part_count: parts.as_ref().len() as u64,
            scene: options.scene.0,
            parent: options.parent.0,
            name: options.name.0,
        };
        let spawn = self.entities.spawn;
        self.check(spawn(self.raw, &request, entities.as_mut_ptr().cast()));
    }

    fn info(&self, entity: Entity) -> kh_entity_info {
        let mut info = sized!(kh_entity_info);
        host!(self, entities.describe(entity.0, &mut info));
        info
    }

    fn state_record<R: StateRecord>(&self) -> *const u8 {
        let mut record = ptr::null_mut();
        if !host!(self, components.state(R::ID, &mut record)) {
            fail("the state of an absent kit was asked for; test with is_available first")
        }
        record.cast()
    }
}

impl Context {
    fn row(&self, entity: Entity, component: kh_id) -> Option<kh_row> {
        let mut row = kh_row {
            columns: ptr::null(),
            index: 0,
        };
        host!(self, components.read(entity.0, component, &mut row)).then_some(row)
    }
}
