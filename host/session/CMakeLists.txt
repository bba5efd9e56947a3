kithost_add_layer(session USES saves SOURCES
  accumulator.cpp
  assets.cpp
  history.cpp
  mod_choices.cpp
  mod_switcher.cpp
  replay.cpp
  replay_stop.cpp
  save_keeper.cpp
  save_slots.cpp
  session.cpp
  session_effects.cpp
  settings.cpp
  stepper.cpp)
