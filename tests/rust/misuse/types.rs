// Each marked line must fail to compile, with that error.

fn share_the_world(world: &World) {
    std::thread::scope(|threads| _ = threads.spawn(|| world.tick())); // E0277
}

fn lend_a_column_of_text(world: &mut World) {
    world.runs(Bag::LABEL, |_, _| {}); // E0277
}

fn emit_a_component(world: &World) {
    world.emit(Position::default()); // E0277
}

fn forge_a_field() {
    let mut field = Position::X;
    field.index = 9; // E0616
}

#[derive(Default)]
struct Idle;
impl Kit for Idle { // E0046
    type Shared = Nothing;
}

struct Nothing;
impl Shared for Nothing { // E0046
    fn compile(_: &Game) -> Nothing {
        Nothing
    }
}
