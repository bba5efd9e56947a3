add_executable(kithost
  check.cpp
  kit_list.cpp
  kit_show.cpp
  main.cpp
  narration.cpp
  progress.cpp
  run.cpp
  session.cpp)
target_link_libraries(kithost PRIVATE kithost_core CLI11::CLI11 fmt::fmt)
