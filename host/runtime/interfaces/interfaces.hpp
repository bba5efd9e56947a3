#pragma once

#include <kithost/abi.h>

#include <cstdint>

/// The host's side of the ABI: one constant table for each interface.
namespace kithost {

const void* get_interface(kh_str name, std::uint32_t major);

extern const kh_calls calls_table;
extern const kh_components components_table;
extern const kh_content content_table;
extern const kh_entities entities_table;
extern const kh_errors errors_table;
extern const kh_events events_table;
extern const kh_files files_table;
extern const kh_hooks hooks_table;
extern const kh_loop loop_table;
extern const kh_names names_table;
extern const kh_paths paths_table;
extern const kh_queries queries_table;
extern const kh_random random_table;
extern const kh_reflection reflection_table;
extern const kh_saves saves_table;
extern const kh_scenes scenes_table;
extern const kh_settings settings_table;
extern const kh_plugins plugins_table;
extern const kh_timers timers_table;
extern const kh_values values_table;

}  // namespace kithost
