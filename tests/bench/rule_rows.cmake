pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)
target_link_libraries(kithost-bench PRIVATE PkgConfig::lua)
add_bench_kit(market market)
