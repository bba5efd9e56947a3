/* The offset and size of every member of the ABI and of embed.h. They are the same on 64-bit
 * processors and on wasm32, and both builds compile this file. Within a major version, no MEMBER or
 * POINTER line may change. A SIZE may change only when a struct that may grow has gained members at
 * its end. */
#include <kithost/abi.h>
#include <kithost/embed.h>
#include <stddef.h>

#define MEMBER(type, name, offset, size)                                                 \
  _Static_assert(offsetof(type, name) == (offset) && sizeof(((type*)0)->name) == (size), \
                 #type "." #name " has moved or changed its size")
#define POINTER(type, name, offset) MEMBER(type, name, offset, sizeof(void*))
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " has changed its size")

/* NOLINTBEGIN(bugprone-sizeof-expression): the size of a pointer is what is meant. */
POINTER(kh_str, data, 0);
MEMBER(kh_str, size, 8, 8);
SIZE(kh_str, 16);

POINTER(kh_list, data, 0);
MEMBER(kh_list, count, 8, 8);
MEMBER(kh_list, stride, 16, 8);
SIZE(kh_list, 24);

MEMBER(kh_context, size, 0, 8);
POINTER(kh_context, get_interface, 8);
SIZE(kh_context, 16);

MEMBER(kh_call, size, 0, 8);
POINTER(kh_call, args, 8);
MEMBER(kh_call, args_size, 16, 8);
MEMBER(kh_call, omitted, 24, 8);
MEMBER(kh_call, self, 32, 8);
MEMBER(kh_call, actor, 40, 8);
MEMBER(kh_call, origin, 48, 8);
MEMBER(kh_call, sender, 56, 8);
SIZE(kh_call, 64);

MEMBER(kh_outcome, size, 0, 8);
POINTER(kh_outcome, result, 8);
MEMBER(kh_outcome, result_size, 16, 8);
MEMBER(kh_outcome, code, 24, 8);
MEMBER(kh_outcome, message, 32, 16);
SIZE(kh_outcome, 48);

MEMBER(kh_calls, size, 0, 8);
POINTER(kh_calls, call, 8);
POINTER(kh_calls, reply, 16);
POINTER(kh_calls, refuse, 24);
SIZE(kh_calls, 32);

POINTER(kh_row, columns, 0);
MEMBER(kh_row, index, 8, 8);
SIZE(kh_row, 16);

MEMBER(kh_components, size, 0, 8);
POINTER(kh_components, read, 8);
POINTER(kh_components, write, 16);
POINTER(kh_components, add, 24);
POINTER(kh_components, remove, 32);
POINTER(kh_components, assign, 40);
POINTER(kh_components, state, 48);
POINTER(kh_components, read_many, 56);
SIZE(kh_components, 64);

MEMBER(kh_diagnostic, size, 0, 8);
MEMBER(kh_diagnostic, severity, 8, 8);
POINTER(kh_diagnostic, where, 16);
MEMBER(kh_diagnostic, code, 24, 16);
MEMBER(kh_diagnostic, message, 40, 16);
MEMBER(kh_diagnostic, hint, 56, 16);
SIZE(kh_diagnostic, 72);

MEMBER(kh_edit, size, 0, 8);
MEMBER(kh_edit, how, 8, 8);
MEMBER(kh_edit, target, 16, 16);
MEMBER(kh_edit, value, 32, 32);
SIZE(kh_edit, 64);

MEMBER(kh_content, size, 0, 8);
POINTER(kh_content, config, 8);
POINTER(kh_content, documents, 16);
POINTER(kh_content, report, 24);
POINTER(kh_content, edit, 32);
POINTER(kh_content, has, 40);
POINTER(kh_content, define_name, 48);
POINTER(kh_content, mention_name, 56);
POINTER(kh_content, excerpts, 64);
SIZE(kh_content, 72);

MEMBER(kh_part, component, 0, 8);
POINTER(kh_part, data, 8);
MEMBER(kh_part, size, 16, 8);
MEMBER(kh_part, stride, 24, 8);
SIZE(kh_part, 32);

MEMBER(kh_spawn, size, 0, 8);
MEMBER(kh_spawn, count, 8, 8);
POINTER(kh_spawn, parts, 16);
MEMBER(kh_spawn, part_count, 24, 8);
MEMBER(kh_spawn, scene, 32, 8);
MEMBER(kh_spawn, parent, 40, 8);
MEMBER(kh_spawn, name, 48, 8);
SIZE(kh_spawn, 56);

MEMBER(kh_entity_info, size, 0, 8);
MEMBER(kh_entity_info, name, 8, 8);
MEMBER(kh_entity_info, scene, 16, 8);
MEMBER(kh_entity_info, parent, 24, 8);
MEMBER(kh_entity_info, first_child, 32, 8);
MEMBER(kh_entity_info, next_sibling, 40, 8);
SIZE(kh_entity_info, 48);

MEMBER(kh_entities, size, 0, 8);
POINTER(kh_entities, spawn, 8);
POINTER(kh_entities, despawn, 16);
POINTER(kh_entities, describe, 24);
POINTER(kh_entities, find, 32);
POINTER(kh_entities, set_name, 40);
POINTER(kh_entities, set_parent, 48);
POINTER(kh_entities, set_scene, 56);
SIZE(kh_entities, 64);

MEMBER(kh_errors, size, 0, 8);
POINTER(kh_errors, log, 8);
POINTER(kh_errors, fail, 16);
POINTER(kh_errors, last_error, 24);
POINTER(kh_errors, is_explaining, 32);
POINTER(kh_errors, explain, 40);
SIZE(kh_errors, 48);

MEMBER(kh_events, size, 0, 8);
POINTER(kh_events, emit, 8);
POINTER(kh_events, listen, 16);
POINTER(kh_events, declare, 24);
SIZE(kh_events, 32);

MEMBER(kh_file, size, 0, 8);
MEMBER(kh_file, path, 8, 16);
MEMBER(kh_file, text, 24, 16);
POINTER(kh_file, node, 40);
SIZE(kh_file, 48);

MEMBER(kh_files, size, 0, 8);
POINTER(kh_files, open, 8);
POINTER(kh_files, parse, 16);
POINTER(kh_files, locate, 24);
POINTER(kh_files, next_import, 32);
POINTER(kh_files, finish_import, 40);
SIZE(kh_files, 48);

MEMBER(kh_hooks, size, 0, 8);
POINTER(kh_hooks, ask, 8);
POINTER(kh_hooks, handle, 16);
POINTER(kh_hooks, change, 24);
SIZE(kh_hooks, 32);

MEMBER(kh_import, kind, 0, 8);
MEMBER(kh_import, kit, 8, 16);
MEMBER(kh_import, name, 24, 16);
MEMBER(kh_import, layout, 40, 16);
SIZE(kh_import, 56);

MEMBER(kh_handler, id, 0, 8);
POINTER(kh_handler, system, 8);
POINTER(kh_handler, listener, 16);
POINTER(kh_handler, callee, 24);
SIZE(kh_handler, 32);

MEMBER(kh_migration, size, 0, 8);
MEMBER(kh_migration, from_version, 8, 16);
MEMBER(kh_migration, saved, 24, 32);
SIZE(kh_migration, 56);

MEMBER(kh_kit, size, 0, 8);
MEMBER(kh_kit, abi_major, 8, 4);
MEMBER(kh_kit, abi_minor, 12, 4);
MEMBER(kh_kit, id, 16, 16);
MEMBER(kh_kit, version, 32, 16);
MEMBER(kh_kit, imports, 48, 24);
MEMBER(kh_kit, handlers, 72, 24);
POINTER(kh_kit, compile, 96);
POINTER(kh_kit, finish, 104);
POINTER(kh_kit, release, 112);
POINTER(kh_kit, setup, 120);
POINTER(kh_kit, shutdown, 128);
POINTER(kh_kit, start, 136);
POINTER(kh_kit, restored, 144);
POINTER(kh_kit, migrate, 152);
POINTER(kh_kit, reconcile, 160);
POINTER(kh_kit, scene_enter, 168);
POINTER(kh_kit, scene_exit, 176);
POINTER(kh_kit, save, 184);
POINTER(kh_kit, load, 192);
SIZE(kh_kit, 200);

MEMBER(kh_tick, size, 0, 8);
MEMBER(kh_tick, number, 8, 8);
MEMBER(kh_tick, hz, 16, 8);
MEMBER(kh_tick, dt, 24, 8);
MEMBER(kh_tick, next_hz, 32, 8);
SIZE(kh_tick, 40);

MEMBER(kh_period, size, 0, 8);
MEMBER(kh_period, every, 8, 8);
MEMBER(kh_period, offset, 16, 8);
MEMBER(kh_period, hz, 24, 8);
POINTER(kh_period, where, 32);
SIZE(kh_period, 40);

MEMBER(kh_loop, size, 0, 8);
POINTER(kh_loop, now, 8);
POINTER(kh_loop, configure, 16);
POINTER(kh_loop, set_period, 24);
POINTER(kh_loop, set_rate, 32);
SIZE(kh_loop, 40);

MEMBER(kh_names, size, 0, 8);
POINTER(kh_names, intern, 8);
POINTER(kh_names, text, 16);
POINTER(kh_names, suggest, 24);
POINTER(kh_names, closest, 32);
SIZE(kh_names, 40);

POINTER(kh_cell, data, 0);
MEMBER(kh_cell, type, 8, 4);
MEMBER(kh_cell, is_free_form, 12, 4);
SIZE(kh_cell, 16);

MEMBER(kh_range, minimum, 0, 8);
MEMBER(kh_range, maximum, 8, 8);
SIZE(kh_range, 16);

MEMBER(kh_paths, size, 0, 8);
POINTER(kh_paths, bind, 8);
POINTER(kh_paths, get, 16);
POINTER(kh_paths, set, 24);
POINTER(kh_paths, watch, 32);
POINTER(kh_paths, is_watched, 40);
POINTER(kh_paths, locate, 48);
SIZE(kh_paths, 56);

MEMBER(kh_cascade, size, 0, 8);
MEMBER(kh_cascade, serial, 8, 8);
MEMBER(kh_cascade, round, 16, 8);
MEMBER(kh_cascade, delivering, 24, 8);
MEMBER(kh_cascade, emitted, 32, 8);
MEMBER(kh_cascade, cause, 40, 8);
MEMBER(kh_cascade, scene_step, 48, 8);
MEMBER(kh_cascade, scene_requests, 56, 8);
SIZE(kh_cascade, 64);

MEMBER(kh_plugins, size, 0, 8);
POINTER(kh_plugins, author, 8);
POINTER(kh_plugins, permit, 16);
POINTER(kh_plugins, version, 24);
POINTER(kh_plugins, describe_cascade, 32);
POINTER(kh_plugins, set_cause, 40);
SIZE(kh_plugins, 48);

MEMBER(kh_saves, size, 0, 8);
POINTER(kh_saves, park, 8);
POINTER(kh_saves, is_parked, 16);
POINTER(kh_saves, was_parked, 24);
POINTER(kh_saves, was_migrated, 32);
POINTER(kh_saves, tell_player, 40);
POINTER(kh_saves, pending, 48);
POINTER(kh_saves, declare, 56);
POINTER(kh_saves, take_migrations, 64);
POINTER(kh_saves, cancel_removals, 72);
SIZE(kh_saves, 80);

MEMBER(kh_term, component, 0, 4);
MEMBER(kh_term, field, 4, 4);
MEMBER(kh_term, access, 8, 4);
SIZE(kh_term, 12);

MEMBER(kh_query, size, 0, 8);
POINTER(kh_query, terms, 8);
MEMBER(kh_query, term_count, 16, 8);
MEMBER(kh_query, include, 24, 8);
MEMBER(kh_query, scene, 32, 8);
SIZE(kh_query, 40);

MEMBER(kh_run, size, 0, 8);
MEMBER(kh_run, count, 8, 8);
POINTER(kh_run, entities, 16);
POINTER(kh_run, columns, 24);
MEMBER(kh_run, scene, 32, 8);
MEMBER(kh_run, processor, 40, 8);
SIZE(kh_run, 48);

MEMBER(kh_queries, size, 0, 8);
POINTER(kh_queries, each, 8);
SIZE(kh_queries, 16);

MEMBER(kh_random, size, 0, 8);
POINTER(kh_random, bits, 8);
POINTER(kh_random, below, 16);
SIZE(kh_random, 24);

MEMBER(kh_record, size, 0, 8);
MEMBER(kh_record, record_size, 8, 8);
POINTER(kh_record, defaults, 16);
MEMBER(kh_record, fields, 24, 24);
SIZE(kh_record, 48);

MEMBER(kh_field, size, 0, 8);
MEMBER(kh_field, name, 8, 16);
MEMBER(kh_field, type, 24, 4);
MEMBER(kh_field, flags, 28, 4);
MEMBER(kh_field, offset, 32, 8);
POINTER(kh_field, item, 40);
SIZE(kh_field, 48);

MEMBER(kh_declaration, size, 0, 8);
MEMBER(kh_declaration, kit, 8, 16);
MEMBER(kh_declaration, name, 24, 16);
POINTER(kh_declaration, record, 40);
POINTER(kh_declaration, result, 48);
MEMBER(kh_declaration, manifest, 56, 32);
SIZE(kh_declaration, 88);

MEMBER(kh_reflection, size, 0, 8);
POINTER(kh_reflection, list, 8);
POINTER(kh_reflection, bind, 16);
POINTER(kh_reflection, describe, 24);
POINTER(kh_reflection, convert, 32);
SIZE(kh_reflection, 40);

MEMBER(kh_scene_info, size, 0, 8);
MEMBER(kh_scene_info, id, 8, 8);
MEMBER(kh_scene_info, state, 16, 4);
MEMBER(kh_scene_info, visible, 20, 4);
SIZE(kh_scene_info, 24);

MEMBER(kh_use, kind, 0, 16);
MEMBER(kh_use, id, 16, 16);
SIZE(kh_use, 32);

MEMBER(kh_scene_plan, size, 0, 8);
MEMBER(kh_scene_plan, id, 8, 8);
MEMBER(kh_scene_plan, kind, 16, 8);
MEMBER(kh_scene_plan, role, 24, 8);
MEMBER(kh_scene_plan, uses, 32, 24);
MEMBER(kh_scene_plan, kit, 56, 16);
MEMBER(kh_scene_plan, config, 72, 32);
MEMBER(kh_scene_plan, stops_time, 104, 8);
SIZE(kh_scene_plan, 112);

MEMBER(kh_link, from, 0, 8);
MEMBER(kh_link, to, 8, 8);
MEMBER(kh_link, label, 16, 16);
SIZE(kh_link, 32);

MEMBER(kh_flow, size, 0, 8);
MEMBER(kh_flow, start, 8, 8);
MEMBER(kh_flow, menu, 16, 8);
MEMBER(kh_flow, loading, 24, 8);
MEMBER(kh_flow, end, 32, 8);
MEMBER(kh_flow, order, 40, 24);
MEMBER(kh_flow, links, 64, 24);
SIZE(kh_flow, 88);

MEMBER(kh_scenes, size, 0, 8);
POINTER(kh_scenes, create, 8);
POINTER(kh_scenes, change, 16);
POINTER(kh_scenes, find, 24);
POINTER(kh_scenes, describe, 32);
POINTER(kh_scenes, stack, 40);
POINTER(kh_scenes, raise, 48);
POINTER(kh_scenes, emit_after_changes, 56);
POINTER(kh_scenes, preload, 64);
POINTER(kh_scenes, declare, 72);
POINTER(kh_scenes, declare_flow, 80);
SIZE(kh_scenes, 88);

MEMBER(kh_settings, size, 0, 8);
POINTER(kh_settings, declare, 8);
POINTER(kh_settings, get, 16);
POINTER(kh_settings, set, 24);
SIZE(kh_settings, 32);

MEMBER(kh_timer, size, 0, 8);
MEMBER(kh_timer, event, 8, 8);
POINTER(kh_timer, record, 16);
MEMBER(kh_timer, record_size, 24, 8);
MEMBER(kh_timer, delay, 32, 8);
MEMBER(kh_timer, period, 40, 8);
MEMBER(kh_timer, owner, 48, 8);
SIZE(kh_timer, 56);

MEMBER(kh_timers, size, 0, 8);
POINTER(kh_timers, set, 8);
POINTER(kh_timers, cancel, 16);
POINTER(kh_timers, remaining, 24);
POINTER(kh_timers, next, 32);
SIZE(kh_timers, 40);

MEMBER(kh_value, type, 0, 8);
MEMBER(kh_value, as, 8, 16);
POINTER(kh_value, node, 24);
SIZE(kh_value, 32);

MEMBER(kh_values, size, 0, 8);
POINTER(kh_values, at, 8);
POINTER(kh_values, find, 16);
POINTER(kh_values, make_list, 24);
POINTER(kh_values, make_map, 32);
SIZE(kh_values, 40);

MEMBER(kithost_diagnostic, size, 0, 8);
MEMBER(kithost_diagnostic, code, 8, 16);
MEMBER(kithost_diagnostic, message, 24, 16);
MEMBER(kithost_diagnostic, hint, 40, 16);
MEMBER(kithost_diagnostic, file, 56, 16);
MEMBER(kithost_diagnostic, line, 72, 4);
MEMBER(kithost_diagnostic, column, 76, 4);
MEMBER(kithost_diagnostic, is_error, 80, 8);
MEMBER(kithost_diagnostic, text, 88, 16);
SIZE(kithost_diagnostic, 104);

MEMBER(kithost_files, size, 0, 8);
POINTER(kithost_files, user, 8);
POINTER(kithost_files, size_of, 16);
POINTER(kithost_files, read, 24);
POINTER(kithost_files, list, 32);
SIZE(kithost_files, 40);

MEMBER(kithost_game_options, size, 0, 8);
POINTER(kithost_game_options, user, 8);
POINTER(kithost_game_options, on_diagnostic, 16);
POINTER(kithost_game_options, on_log, 24);
POINTER(kithost_game_options, load_kit, 32);
POINTER(kithost_game_options, files, 40);
MEMBER(kithost_game_options, flags, 48, 8);
MEMBER(kithost_game_options, plugins, 56, 16);
MEMBER(kithost_game_options, config, 72, 16);
POINTER(kithost_game_options, kit_paths, 88);
MEMBER(kithost_game_options, kit_path_count, 96, 8);
POINTER(kithost_game_options, on_kit_running, 104);
SIZE(kithost_game_options, 112);

MEMBER(kithost_storage, size, 0, 8);
POINTER(kithost_storage, user, 8);
POINTER(kithost_storage, list, 16);
POINTER(kithost_storage, read, 24);
POINTER(kithost_storage, write, 32);
POINTER(kithost_storage, remove, 40);
SIZE(kithost_storage, 48);

MEMBER(kithost_world_options, size, 0, 8);
MEMBER(kithost_world_options, seed, 8, 8);
MEMBER(kithost_world_options, flags, 16, 8);
POINTER(kithost_world_options, save, 24);
MEMBER(kithost_world_options, save_size, 32, 8);
MEMBER(kithost_world_options, saves_folder, 40, 16);
POINTER(kithost_world_options, storage, 56);
POINTER(kithost_world_options, on_notice, 64);
POINTER(kithost_world_options, user, 72);
POINTER(kithost_world_options, next_seed, 80);
SIZE(kithost_world_options, 88);

MEMBER(kithost_world_info, size, 0, 8);
MEMBER(kithost_world_info, tick, 8, 8);
MEMBER(kithost_world_info, seed, 16, 8);
MEMBER(kithost_world_info, rate, 24, 4);
MEMBER(kithost_world_info, is_stopped, 28, 4);
MEMBER(kithost_world_info, alpha, 32, 8);
SIZE(kithost_world_info, 40);

MEMBER(kithost_command, size, 0, 8);
MEMBER(kithost_command, verb, 8, 16);
MEMBER(kithost_command, args, 24, 16);
MEMBER(kithost_command, sender, 40, 16);
SIZE(kithost_command, 56);

MEMBER(kithost_result, size, 0, 8);
MEMBER(kithost_result, value, 8, 16);
MEMBER(kithost_result, refusal, 24, 16);
MEMBER(kithost_result, message, 40, 16);
SIZE(kithost_result, 56);

MEMBER(kithost_field, name, 0, 16);
MEMBER(kithost_field, type, 16, 8);
SIZE(kithost_field, 24);

MEMBER(kithost_chunk, count, 0, 8);
POINTER(kithost_chunk, entities, 8);
POINTER(kithost_chunk, columns, 16);
MEMBER(kithost_chunk, scene, 24, 16);
MEMBER(kithost_chunk, is_visible, 40, 8);
SIZE(kithost_chunk, 48);

MEMBER(kithost_event, size, 0, 8);
MEMBER(kithost_event, kit, 8, 16);
MEMBER(kithost_event, name, 24, 16);
MEMBER(kithost_event, tick, 40, 8);
MEMBER(kithost_event, data, 48, 16);
SIZE(kithost_event, 64);
/* NOLINTEND(bugprone-sizeof-expression) */
