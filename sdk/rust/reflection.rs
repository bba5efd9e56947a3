// Reflection, for using kits that are not dependencies of this kit.

/// The kinds of declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Component = KH_KIND_COMPONENT as isize,
    State = KH_KIND_STATE as isize,
    Event = KH_KIND_EVENT as isize,
    Hook = KH_KIND_HOOK as isize,
    Verb = KH_KIND_VERB as isize,
    Service = KH_KIND_SERVICE as isize,
    Content = KH_KIND_CONTENT as isize,
    System = KH_KIND_SYSTEM as isize,
}

/// Something that a kit in the game declares.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub kit: &'a str,
    pub name: &'a str,
    /// Its entry in kit.yaml.
    pub manifest: Node<'a>,
}

unsafe fn fields_of(record: &kh_record) -> impl Iterator<Item = &kh_field> {
    items_of(record.fields).map(|field| &*field.cast::<kh_field>())
}

impl Context {
    /// Returns every kit's declarations of one kind, ordered by kit and then by name.
    pub fn declarations(&self, kind: Kind) -> Vec<Declaration<'_>> {
        let (mut all, mut each) = (Vec::new(), sized!(kh_declaration));
        while host!(
            self,
            reflection.list(kind as u32, all.len() as u64, &mut each)
        ) {
            all.push(Declaration {
                kit: unsafe { view(each.kit) },
                name: unsafe { view(each.name) },
                manifest: Node {
                    context: self,
                    raw: each.manifest,
                },
            });
        }
        all
    }

    /// Returns the documents of any kit's content kind, as a map by id. `kind` is "NAME" or
    /// "KIT.NAME". For an unknown kind, returns a null node.
    pub fn documents_of(&self, kind: &str) -> Node<'_> {
        let mut documents = self.nowhere();
        if let Some(id) = self.bind(Kind::Content, kind) {
            host!(self, content.documents(id, &mut documents.raw));
        }
        documents
    }

    /// Calls any kit's verb. The call is refused with "unknown-verb" if the game has no such verb,
    /// and with "invalid-argument" if the arguments are invalid.
    pub fn call_by_name(&self, verb: &str, args: &[(&str, Value)]) -> Result<Value> {
        let id = match self.bind(Kind::Verb, verb) {
            Some(id) => id,
            None => return refuse(self.name("unknown-verb"), self.last_error()),
        };
        let invalid = |message: String| refuse(self.name("invalid-argument"), message);
        let mut found = sized!(kh_declaration);
        host!(self, reflection.describe(id, &mut found));
        let (record, result) = unsafe { (&*found.record, &*found.result) };
        let fields: Vec<_> = unsafe { fields_of(record) }.collect();
        let names: Vec<_> = fields.iter().map(|f| unsafe { view(f.name) }).collect();
        if let Some((name, _)) = args.iter().find(|(name, _)| !names.contains(name)) {
            return invalid(format!("{verb} has no argument \"{name}\""));
        }

        let room_for = |record: &kh_record| vec![0u64; record.record_size as usize / 8 + 1];
        let (mut given, mut answer) = (room_for(record), room_for(result));
        let (given, answer) = (given.as_mut_ptr().cast::<u8>(), answer.as_mut_ptr().cast());
        if !fields.is_empty() {
            unsafe { given.copy_from(record.defaults.cast(), record.record_size as usize) };
        }
        let mut caller = Caller::default();
        for (index, (field, name)) in fields.iter().zip(names).enumerate() {
            if let Some((_, value)) = args.iter().find(|(each, _)| *each == name) {
                let value = value.to_raw(self);
                let cell = given.wrapping_add(field.offset as usize).cast();
                if !host!(self, reflection.convert(id, index as u32, &value, cell)) {
                    return invalid(self.last_error());
                }
            } else if field.flags & KH_FIELD_REQUIRED != 0 {
                return invalid(format!("{verb} needs \"{name}\""));
            } else {
                caller.omitted |= 1 << index;
            }
        }
        let request = caller.request(given, record.record_size);
        unsafe {
            self.call_raw(id, &request, answer, result.record_size)?;
            Ok(self.load_record(result, answer))
        }
    }

    fn bind(&self, kind: Kind, name: &str) -> Option<kh_id> {
        let (mut id, kind, name, owner) = (0, kind as u32, kh_text(name), kh_text(""));
        host!(
            self,
            reflection.bind(kind, name, owner, ptr::null(), &mut id)
        )
        .then_some(id)
    }

    unsafe fn load_record(&self, record: &kh_record, at: *const u8) -> Value {
        let load = |field: &kh_field| self.load_field(field, at.add(field.offset as usize));
        match fields_of(record).next() {
            None => Value::Null,
            Some(only) if only.name.size == 0 => load(only),
            Some(_) => Value::map(fields_of(record).map(|field| (view(field.name), load(field)))),
        }
    }

    unsafe fn load_field(&self, field: &kh_field, at: *const u8) -> Value {
        match field.type_ {
            KH_TYPE_BOOL => bool::load(self, at).into(),
            KH_TYPE_U8 => Value::Integer(u8::load(self, at).into()),
            KH_TYPE_U16 => Value::Integer(u16::load(self, at).into()),
            KH_TYPE_I32 => i32::load(self, at).into(),
            KH_TYPE_U32 => Value::Integer(u32::load(self, at).into()),
            KH_TYPE_I64 => i64::load(self, at).into(),
            KH_TYPE_F32 => Value::Real(f32::load(self, at).into()),
            KH_TYPE_F64 => f64::load(self, at).into(),
            KH_TYPE_NAME => Name::load(self, at).into(),
            KH_TYPE_ENTITY => Entity::load(self, at).into(),
            KH_TYPE_TEXT => String::load(self, at).into(),
            KH_TYPE_LIST => {
                let items = items_of(at.cast::<kh_list>().read_unaligned());
                let load = |item| self.load_record(&*field.item, item);
                Value::List(items.map(load).collect())
            }
            _ => Value::load(self, at),
        }
    }
}
