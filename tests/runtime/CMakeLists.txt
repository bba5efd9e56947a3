# Libraries that cannot be fixtures, since they share an id with one or are not kits at all.
set(variants ${PROJECT_BINARY_DIR}/test-kit-variants)

kithost_add_kit(variant_ledger SOURCES ledger-1.1/ledger.cpp FOLDER ledger-1.1 LIBRARY ledger
  STAGE ${variants}/ledger-1.1)
target_compile_options(variant_ledger PRIVATE -O1)
add_dependencies(test_kits variant_ledger)

foreach(fault no_entry null_entry unresolved newer_minor newer_major)
  add_library(variant_${fault} MODULE odd_library.c)
  target_compile_definitions(variant_${fault} PRIVATE ODD_${fault})
  target_link_libraries(variant_${fault} PRIVATE Kithost::abi)
  set_target_properties(variant_${fault} PROPERTIES
    PREFIX "" OUTPUT_NAME ${fault} LIBRARY_OUTPUT_DIRECTORY ${variants})
  add_dependencies(test_kits variant_${fault})
endforeach()
