find_package(Threads REQUIRED)

add_executable(kithost
  check.cpp
  crash_guard.cpp
  event_printer.cpp
  kit_list.cpp
  kit_show.cpp
  main.cpp
  progress.cpp
  real_time.cpp
  replay.cpp
  run.cpp
  save.cpp
  session.cpp)
target_link_libraries(kithost PRIVATE kithost_core CLI11::CLI11 fmt::fmt Threads::Threads)
