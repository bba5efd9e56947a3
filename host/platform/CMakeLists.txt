kithost_add_layer(platform USES documents SOURCES
  atomic_file.cpp
  clock.cpp
  disk_file_system.cpp
  file_system.cpp
  files.cpp
  folder_storage.cpp
  folders.cpp
  parallel.cpp
  processor.cpp
  recording_file.cpp
  text_files.cpp)
target_link_libraries(kithost_platform PRIVATE Threads::Threads)
target_link_libraries(kithost_platform PUBLIC Kithost::abi)
if(NOT KITHOST_HOST)
  return()
endif()

# Only a host loads kits and logs, so the SDK alone needs neither Boost nor spdlog.
if(EMSCRIPTEN)
  target_sources(kithost_platform PRIVATE web.cpp)
  return()
endif()
target_sources(kithost_platform PRIVATE elf.cpp library_set.cpp log.cpp shared_library.cpp)
target_link_libraries(kithost_platform PRIVATE Boost::headers ${CMAKE_DL_LIBS})
# spdlog's own header-only target would link fmt's library.
target_include_directories(kithost_platform SYSTEM PRIVATE
  $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(log.cpp PROPERTIES COMPILE_DEFINITIONS SPDLOG_FMT_EXTERNAL)
# With the standard filesystem, Boost.DLL needs no compiled Boost library.
set_source_files_properties(shared_library.cpp PROPERTIES COMPILE_DEFINITIONS BOOST_DLL_USE_STD_FS)
