kithost_add_layer(view USES session SOURCES
  changes.cpp
  chunked_channel.cpp
  clients.cpp
  inspector.cpp
  mod_list.cpp
  long_lists.cpp
  name_budget.cpp
  notices.cpp
  renderables.cpp
  requests.cpp
  table_watch.cpp
  view.cpp
  view_server.cpp)
