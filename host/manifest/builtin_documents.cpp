#include "manifest/builtin_documents.hpp"

#include "project/document_schemas.hpp"
#include "documents/documents.hpp"

namespace kithost {
namespace {

constexpr std::string_view manifest_text = R"(
type: object
required: [id, version]
additionalProperties: false
properties:
  id: {type: string}
  version: {type: [string, number]}
  summary: {type: string}
  library: {type: string}
  abi: {type: string}
  requires: {$ref: "#/definitions/ranges"}
  optional: {$ref: "#/definitions/ranges"}
  conflicts: {$ref: "#/definitions/ranges"}
  provides: {type: object, additionalProperties: {type: integer}}
  tolerant: {type: boolean}
  config: {type: object}
  state: {type: object}
  moddable: {$ref: "#/definitions/names"}
  diagnostics: {$ref: "#/definitions/meanings"}
  listens: {$ref: "#/definitions/names"}
  extends: {type: object, additionalProperties: {type: object}}
  shows:
    type: object
    additionalProperties:
      type: object
      required: [query]
      additionalProperties: false
      properties: {query: {type: string}, each: {enum: [scene]}, on: {$ref: "#/definitions/names"}}
  saveLabel: {type: string}
  resources:
    type: object
    additionalProperties:
      type: object
      required: [query]
      additionalProperties: false
      properties: {summary: {type: string}, query: {type: string}}
  prompts:
    type: object
    additionalProperties:
      type: object
      required: [text]
      additionalProperties: false
      properties:
        summary: {type: string}
        text: {type: string, minLength: 1}
        args:
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            properties: {summary: {type: string}, default: {type: string}}
  handles:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties: {priority: {type: integer, minimum: -1000000, maximum: 1000000}}
  content:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        summary: {type: string}
        file: {type: string}
        folder: {type: string}
        extensions: {$ref: "#/definitions/names"}
        importer: {type: string}
        joined: {type: boolean}
        schema: {type: [object, boolean]}
  components:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        summary: {type: string}
        fields: {type: object}
        requires: {$ref: "#/definitions/names"}
        excludes: {$ref: "#/definitions/names"}
        shows: {type: object, additionalProperties: {$ref: "#/definitions/look"}}
        renamedFrom: {type: string}
  events:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        summary: {type: string}
        fields: {type: object}
        narrate: {type: string}
        internal: {type: boolean}
        shows: {type: string, minLength: 1}
        renamedFrom: {type: string}
  hooks:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties: {summary: {type: string}, fields: {type: object}}
  verbs:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        summary: {type: string}
        kind: {enum: [action, condition, query]}
        primary: {type: string}
        rest: {type: string}
        player: {type: boolean}
        personal: {type: boolean}
        args: {type: object}
        result: {type: [string, object]}
        refusals: {$ref: "#/definitions/meanings"}
  services:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [functions]
      properties:
        summary: {type: string}
        version: {type: integer, minimum: 1}
        functions:
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            properties:
              summary: {type: string}
              compile: {type: boolean}
              callback: {type: boolean}
              args: {type: object}
              result: {type: [string, object]}
              refusals: {$ref: "#/definitions/meanings"}
  systems:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        summary: {type: string}
        phase: {enum: [pre-physics, physics, post-physics, update, late-update]}
        every: {type: integer, minimum: 1}
        offset: {type: integer, minimum: 0}
        hz: {type: number, exclusiveMinimum: 0}
definitions:
  look:
    type: [string, object]
    additionalProperties: false
    properties:
      value: {}
      if: {type: string}
      then: {$ref: "#/definitions/look"}
      else: {$ref: "#/definitions/look"}
  ranges: {type: object, additionalProperties: {type: [string, number]}}
  names: {type: array, items: {type: string}, uniqueItems: true}
  meanings: {type: object, additionalProperties: {type: string}}
)";

constexpr std::string_view game_text = R"(
type: object
required: [id]
additionalProperties: false
properties:
  id: {type: string, minLength: 1}
  version: {type: [string, number], default: 0.0.0}
  summary: {type: string}
  kits:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties: {version: {type: [string, number]}, config: {}}
  plugins:
    type: array
    uniqueItems: true
    items:
      type: [string, object]
      required: [id]
      additionalProperties: false
      properties: {id: {type: string}, version: {type: [string, number]}, config: {}}
)";

constexpr std::string_view patch_text = R"(
type: object
required: [target]
additionalProperties: false
properties:
  target: {type: string}
  with: {type: [string, array], items: {type: string}}
  merge: {type: object}
  remove: {const: true}
  patch:
    type: array
    items:
      type: object
      required: [op, path]
      additionalProperties: false
      properties:
        op: {enum: [add, remove, replace, move, copy, test]}
        path: {type: string}
        from: {type: string}
        value: {}
)";

constexpr std::string_view migrations_text = R"(
type: array
items:
  type: object
  required: [version]
  additionalProperties: false
  properties:
    version: {type: [string, number], description: It runs once on each save from before this version.}
    rename:
      description: From KIND/ID to the new id.
      type: object
      additionalProperties: {type: string}
    remove: {description: Each KIND/ID to delete from saves., type: array, items: {type: string}}
    then: {description: Actions. They run after the renames and before the removals.}
)";

constexpr std::string_view command_text = R"(
type: object
required: [tick, verb]
additionalProperties: false
properties:
  tick: {type: integer, minimum: 0}
  verb: {type: string}
  args: {}
  origin: {enum: [tool, player]}
  sender: {type: string}
  self: {type: [string, integer]}
  actor: {type: [string, integer]}
)";

constexpr std::string_view host_text = R"(
id: host
version: 1.0.0
summary: The host's own events and verbs, which every kit sees.
events:
  entity-spawned: {summary: An entity was made., internal: true, fields: {entity: entity}}
  entity-despawned: {summary: An entity died., internal: true, fields: {entity: entity}}
  path-change:
    summary: A write by path changed a field that a kit watches, or with no entity a variable.
    internal: true
    fields: {entity: entity, path: name, from: value, to: value}
  sender-joined: {summary: A source of commands has connected., fields: {sender: name}}
  sender-left: {summary: "It has gone, or with no sender all have.", fields: {sender: name}}
  assets-progress:
    summary: So many bytes of a scene's assets have loaded.
    fields: {scene: name, loaded: i64, total: i64}
  assets-ready: {summary: A scene's assets have loaded., fields: {scene: name}}
  assets-failed: {summary: A scene's assets could not be loaded., fields: {scene: name, error: text}}
  saves-requested: {summary: A player asks for the list of saved games., fields: {to: entity}, shows: saves}
verbs:
  set_path:
    summary: Sets a field or variable. Null removes a free-form one.
    args: {path: text, value: value}
    refusals:
      no-such-path: The entity, component or field is missing.
      bad-value: The value does not fit the field.
  set_column:
    summary: Sets one field of a component for many entities, or for none if any is refused.
    args: {component: text, field: text, entities: {type: list, items: entity}, values: value}
    refusals:
      no-such-path: The component or field is unknown, or an entity lacks it.
      bad-value: A value does not fit the field, or there is not one for each entity.
  report_assets:
    summary: How the loading of a scene's assets goes. The host sends it, so that replays have it.
    args:
      loaded: {type: i64, minimum: 0, default: 0}
      total: {type: i64, minimum: 0, default: 0}
      done: {type: bool, default: false}
      error: {type: text, default: ""}
    refusals: {not-loading: No scene's assets are being loaded.}
  connect_sender: {summary: Emits sender-joined., primary: sender, args: {sender: name}}
  disconnect_sender:
    summary: Emits sender-left.
    primary: sender
    args: {sender: {type: name, optional: true}}
  new_game:
    summary: >-
      Begins again, when this tick or command has ended. The seed stays the same, except that
      `kithost play` picks a fresh one.
  save_game:
    summary: Saves to a slot, when this tick or command has ended. The slot's earlier saves are kept.
    primary: slot
    args:
      slot: {type: text, default: quick}
      label: {type: text, optional: true, summary: What lists show for it. By default the game is asked.}
    refusals: {bad-slot: "A slot's name has only letters, digits, _ and -."}
  load_game:
    summary: >-
      Loads a slot, or an earlier save such as quick@3, when this tick or command has ended. If that
      fails, play goes on.
    primary: slot
    args: {slot: {type: text, default: quick}}
    refusals: {bad-slot: "A slot's name has only letters, digits, _ and -."}
  show_saves: {summary: Opens the page's list of saved games for the actor.}
  get_saves:
    kind: query
    personal: true
    summary: "The user's saves, newest first, each as {slot, label, time, savedAt, tick, kind, problem}."
    result: value
  get_save:
    kind: query
    personal: true
    summary: One entry of `get_saves`. For a slot with no save, its `kind` is `empty`.
    primary: slot
    args: {slot: {type: text, default: quick}}
    result: value
)";

Value parse_builtin(std::string_view text) {
  Diagnostics diagnostics;
  auto value = parse_document(text, Syntax::yaml, "<built in>", diagnostics);
  if (!value) throw Error(diagnostics);
  return std::move(*value);
}

Schema compile_builtin(std::string_view text) {
  Diagnostics diagnostics;
  auto schema = Schema::compile(parse_builtin(text), diagnostics);
  if (!schema) throw Error(diagnostics);
  return std::move(*schema);
}

}  // namespace

const Schema& manifest_schema() {
  static const Schema schema = compile_builtin(manifest_text);
  return schema;
}

const Schema& game_schema() {
  static const Schema schema = compile_builtin(game_text);
  return schema;
}

const Schema& patch_schema() {
  static const Schema schema = compile_builtin(patch_text);
  return schema;
}

const Schema& migrations_schema() {
  static const Schema schema = compile_builtin(migrations_text);
  return schema;
}

const Schema& command_schema() {
  static const Schema schema = compile_builtin(command_text);
  return schema;
}

Value game_document_schema() { return parse_builtin(game_text); }

Value migrations_document_schema() { return parse_builtin(migrations_text); }

Value host_manifest_source() { return parse_builtin(host_text); }

}  // namespace kithost
