add_bench_kit(entities entities)
add_bench_game(entities bench.entities)
