// Each marked line must fail to compile, with that error.

fn keep_a_column(world: &mut World) {
    let mut kept = None;
    world.runs(Position::X, |_, x| kept = Some(x)); // E0521
}

fn use_the_world_while_it_lends_a_column(world: &mut World) {
    world.runs(Position::X, |_, _| _ = world.spawn(Frozen {})); // E0501
}

fn read_a_column_that_is_lent(world: &mut World) {
    world.runs(Position::X, |all, _| _ = world.has::<Bag>(all[0])); // E0502
}

fn call_a_kit_during_an_edit(world: &mut World) {
    let mut state = world.state_mut();
    _ = world.call(Populate {}); // E0502
    state.grams = 1;
}

fn write_in_a_query(world: &World) {
    world.spawn(Frozen {}); // E0596
}

fn keep_a_node(world: &World, kept: &std::cell::Cell<Node<'static>>) {
    kept.set(world.config_source::<Config>()); // E0521
}

fn keep_saved_data(old: Migration, kept: &mut &'static str) {
    *kept = old.saved.as_text(); // lifetime
}
