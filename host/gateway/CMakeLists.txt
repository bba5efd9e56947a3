add_library(kithost_gateway STATIC
  access.cpp
  connection_queue.cpp
  gateway.cpp
  server.cpp
  site.cpp)
target_include_directories(kithost_gateway PUBLIC include)
target_link_libraries(kithost_gateway
  PUBLIC kithost_view
  PRIVATE kithost_viewport Boost::headers fmt::fmt Threads::Threads)
# Most of a small source's time goes on the headers, which a batch reads once. Beast stays apart.
set_target_properties(kithost_gateway PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
set_source_files_properties(server.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS BOOST_ASIO_NO_DEPRECATED)
