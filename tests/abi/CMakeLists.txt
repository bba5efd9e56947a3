# Each ABI header must compile alone, and twice over, as strict C11.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/abi
  ${PROJECT_SOURCE_DIR}/abi/*.h)
foreach(header IN LISTS headers)
  get_filename_component(name ${header} NAME_WE)
  add_test(NAME AbiHeader.${name}
    COMMAND ${CMAKE_C_COMPILER} -std=c11 -pedantic-errors -Wall -Wextra -Wstrict-prototypes -Werror
      -fsyntax-only -I ${PROJECT_SOURCE_DIR}/abi -include ${header} -include ${header} -x c /dev/null)
endforeach()

set_target_properties(fixture_plain_c PROPERTIES C_EXTENSIONS OFF)
target_compile_options(fixture_plain_c PRIVATE -pedantic-errors)

# Compiling it is the test.
add_library(abi_layout OBJECT layout.c)
target_link_libraries(abi_layout PRIVATE Kithost::abi)
target_include_directories(abi_layout PRIVATE ${PROJECT_SOURCE_DIR}/host/embed/include)

# Only the web build links these. They are listed here so that clang-tidy sees them.
add_library(web_sources OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/host/platform/web.cpp
  ${PROJECT_SOURCE_DIR}/host/web/charconv.cpp ${PROJECT_SOURCE_DIR}/host/web/running_kit.c)
target_link_libraries(web_sources PRIVATE kithost_embed)
