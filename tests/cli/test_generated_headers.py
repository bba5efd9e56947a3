"""What compiles against a generated header, and what must not."""

import json
import os
import subprocess

import pytest

HEAD = 'id: lamp\nversion: 1.0.0\nlibrary: lamp\nabi: "1.0"\n'
WARNINGS = [
    "-Wall",
    "-Wextra",
    "-Wconversion",
    "-Wno-sign-conversion",
    "-Wno-missing-field-initializers",
    "-Werror",
]
COMPILERS = {
    "c": [os.environ.get("CC", "cc"), "-std=gnu11", "-Wno-unused-function"],
    "c++": [os.environ.get("CXX", "c++"), "-std=gnu++20"],
}


class Kit:
    def __init__(self, folder, source_dir, build_dir):
        self.folder = folder
        self.out = folder / "generated"
        self.generator = build_dir / "bin/kithost-generate"
        self.includes = [
            f"-I{path}" for path in (source_dir / "abi", source_dir / "sdk/cpp", self.out)
        ]

    def generate(self, manifest, library="lamp"):
        """What the generator complains of."""
        (self.folder / "kit.yaml").write_text(manifest, encoding="utf-8")
        command = [self.generator, self.folder, library, self.out, self.folder / "others"]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert result.returncode == (1 if result.stderr else 0), result.stderr
        return result.stderr

    def add_other(self, name, rest=""):
        folder = self.folder / "others" / name
        folder.mkdir(parents=True)
        (folder / "kit.yaml").write_text(f"id: {name}\nversion: 1.0.0\n{rest}")

    def errors(self, source, language="c++"):
        """The compiler's lines that say "error", without the source that it quotes."""
        command = [
            *COMPILERS[language],
            *WARNINGS,
            *self.includes,
            "-fsyntax-only",
            "-x",
            language,
            "-",
        ]
        result = subprocess.run(
            command, input=source, capture_output=True, encoding="utf-8", errors="replace"
        )
        errors = [line for line in result.stderr.splitlines() if "error: " in line]
        assert bool(errors) is (result.returncode != 0), result.stderr
        return "\n".join(errors)


@pytest.fixture
def kit(tmp_path, source_dir, build_dir):
    return Kit(tmp_path, source_dir, build_dir)


LAMP = f"""{HEAD}
components: {{wick: {{fields: {{length: f32}}}}}}
events: {{lit: {{fields: {{glow: i32}}}}}}
hooks: {{before-lit: {{fields: {{fuel: i32, glow: {{type: i32, mutable: true}}}}}}}}
verbs: {{trim: {{args: {{by: f32}}, result: f32}}}}
systems: {{burn: {{}}}}
listens: [lit]
handles: {{before-lit: {{}}}}
"""

LAMP_SOURCE = """
#include "kit.hpp"
using namespace kits::lamp;
struct Lamp final : Kit<> {
  void burn() {
    world.each<Wick>([](Wick::Ref wick) { wick.length -= 1; });
    world.emit(Lit{.glow = 1});
    static_cast<void>(world.call(Trim{.by = 1}));
  }
  float trim(const Trim& args) { return args.by; }
  void on(const Lit&) {}
  kh::Result<> on(BeforeLit& hook) { hook.glow = 2; return {}; }
};
KITHOST_KIT(Lamp)
"""


def test_the_right_names_compile(kit):
    assert kit.generate(LAMP) == ""
    assert kit.errors(LAMP_SOURCE) == ""


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("wick.length", "wick.lenght", "lenght"),
        ("emit(Lit{", "emit(Lighted{", "Lighted"),
        ("call(Trim{", "call(Snip{", "Snip"),
        ("emit(Lit{.glow = 1})", "emit(Wick{})", "emit"),
        ("hook.glow", "hook.fuel", "fuel"),
        ("float trim(", "float snip(", "lacks a public method"),
        ("void on(const Lit&) {}", "", "each event under `listens`"),
        ("on(BeforeLit& hook)", "before(BeforeLit& hook)", "each hook under `handles`"),
    ],
)
def test_a_wrong_name_or_a_missing_handler_does_not_compile(kit, right, wrong, words):
    assert kit.generate(LAMP) == ""
    assert words in kit.errors(LAMP_SOURCE.replace(right, wrong))


ODD_TEXT = json.dumps('*/ /* "quoted" {0} %s ??/ é\nsecond line\r\\')

AWKWARD = f"""
id: lamp
version: 1.0.0-rc.1+build.5
library: lamp
abi: "1.0"
summary: &odd {ODD_TEXT}
requires: {{new: "*", a-b.c: "*"}}
config:
  type: object
  definitions:
    tree:
      type: object
      properties: {{twigs: {{type: array, items: {{$ref: "#/definitions/tree"}}}}}}
  properties:
    class: {{type: boolean, description: *odd}}
    source: {{type: string}}
    Meta: {{type: integer}}
    Config: {{type: integer}}
    "NULL": {{type: array, items: {{type: boolean}}}}
    a-b: {{type: object, properties: {{x: {{type: number}}}}}}
    a_b: {{type: object, properties: {{y: {{type: number}}}}}}
    int64_t: {{type: integer}}
    2nd é: {{$ref: "#/definitions/tree"}}
    "": {{}}
state: {{this: text}}
components:
  state: {{fields: {{open: bool}}}}
  field: {{}}
  class:
    summary: *odd
    fields:
      class: {{type: text, default: *odd, summary: *odd}}
      class_: {{type: name, default: *odd}}
      int32_t: i32
      kh_id: i32
      unix: {{type: name, enum: [EOF, "NULL", a-b, a_b, 1st, "", é, default]}}
      maxHp: {{type: i64, default: -9223372036854775808}}
      maxhp: {{type: u32, default: 4294967295}}
      tiny: {{type: f32, default: 1e-30}}
      whole: {{type: f64, default: 3}}
      rows: {{type: list, items: {{type: list, fields: {{union: u8, errno: value}}}}}}
events:
  config-a-b: {{}}
  class-rows-item-item: {{fields: {{x: i32}}}}
  "result": {{}}
  EOF: {{}}
hooks: {{"a.b:c": {{fields: {{mutable: {{type: text, mutable: true}}}}}}}}
content: {{kit: {{folder: kits, schema: {{type: object, properties: {{auto: {{type: number}}}}}}}}}}
verbs:
  delete: {{result: {{fields: {{count: i32}}}}, refusals: {{not-now: a, not_now: b, default: c}}}}
  delete_result: {{args: {{count: i64}}}}
  save: {{}}
systems: {{while: {{}}}}
"""

AWKWARD_CPP = """
#include "kit.hpp"
using namespace kits::lamp;
struct Lamp final : Kit<> {
  Delete::Result delete_() { return {.count = world.get<State_>({}).open ? 1 : 0}; }
  void delete_result(const DeleteResult& args) { world.add({}, Class{.maxHp = args.count}); }
  void save_() { world.emit(Result_{}); }
  void while_() { world.add({}, kits::new_::Operator{.new_ = config().class_.value_or(true)}); }
};
static_assert(refusals::not_now != refusals::not_now_ && names::EOF_ != names::NULL_);
KITHOST_KIT(Lamp)
"""

AWKWARD_C = """
#include <errno.h>
#include <stdio.h>
#include "kit.h"
const lamp_component_class fresh = LAMP_COMPONENT_CLASS_DEFAULTS;
const lamp_verb_delete_result args = {.count = 1};
_Static_assert(sizeof args.count == 8, "a verb keeps its name, though a result wants it");
_Static_assert(LAMP_REFUSAL_NOT_NOW != LAMP_REFUSAL_NOT_NOW_, "");
#define HANDLER(name, Input) \\
  static kh_status on_lamp_##name(void* self, kh_context* context, const Input* input) { \\
    return self && context && input ? KH_OK : KH_REFUSED; \\
  }
HANDLER(verb_delete, kh_call)
HANDLER(verb_delete_result, kh_call)
HANDLER(verb_save, kh_call)
HANDLER(system_while, kh_tick)
KITHOST_KIT()
"""


@pytest.mark.parametrize(
    ("language", "source"), [("c++", AWKWARD_CPP), ("c", AWKWARD_C)], ids=["c++", "c"]
)
def test_an_awkward_manifest_compiles(kit, language, source):
    kit.add_other("new", "components: {operator: {fields: {new: bool}}}")
    kit.add_other("a-b.c")
    assert kit.generate(AWKWARD) == ""
    assert kit.errors(source, language) == ""


@pytest.mark.parametrize(
    ("rest", "fault"),
    [
        ("components: {trim: {}}\nverbs: {trim: {}}", "kit.yaml:6:9: error[duplicate-name]"),
        ("requires: {a-b: '*', a.b: '*'}", "kit.yaml:1:5: error[duplicate-name]"),
        ("requires: {absent: '*'}", "kit.yaml:5:12: error[missing-kit]"),
        ("requires: {a-b: '^2'}", "kit.yaml:5:12: error[version-mismatch]"),
        ("handles: {before-dawn: {}}", "kit.yaml:5:11: error[unknown-hook]"),
    ],
)
def test_a_manifest_that_can_have_no_header_is_refused(kit, rest, fault):
    kit.add_other("a-b")
    kit.add_other("a.b")
    assert fault in kit.generate(HEAD + rest)
    assert not kit.out.exists()


@pytest.mark.parametrize(
    "place",
    [
        "components: {wick: {fields: {burns: {type: name, refersTo: KIND}}}}",
        "verbs: {fill: {args: {with: {type: list, items: {type: name, refersTo: KIND}}}}}",
        "config: {properties: {first: {type: string, refersTo: KIND}}}",
        "content: {lamp: {folder: lamps, schema: {propertyNames: {refersTo: KIND}}}}",
        "extends: {fuel: {next: {type: string, refersTo: KIND}}}",
    ],
)
def test_an_unknown_kind_is_reported_in_the_authors_manifest(kit, place):
    kit.add_other("oil", "content: {fuel: {folder: fuels}}")
    manifest = f"{HEAD}requires: {{oil: '*'}}\n{place}"
    complaint = kit.generate(manifest.replace("KIND", "feul"))
    assert complaint.startswith(f"{kit.folder}/kit.yaml:6:")
    assert complaint.count("error[unknown-content]") == 1
    assert 'did you mean "fuel"?' in complaint
    for kind in ("fuel", "oil.fuel", "asset"):
        assert kit.generate(manifest.replace("KIND", kind)) == ""


@pytest.mark.parametrize(
    ("optional", "kind", "builds"),
    [
        ("absent", "absent.wax", True),
        ("absent", "wax", True),
        ("absent", "oil.wax", False),
        ("gas", "gas.wax", False),
        ("gas", "fuel", True),
    ],
)
def test_a_kind_that_some_game_could_have_builds(kit, optional, kind, builds):
    for other in ("oil", "gas"):
        kit.add_other(other, f"content: {{fuel: {{folder: {other}}}}}")
    complaint = kit.generate(
        f"{HEAD}requires: {{oil: '*'}}\noptional: {{{optional}: '*'}}\n"
        f"state: {{burns: {{type: name, refersTo: {kind}}}}}"
    )
    assert complaint == "" if builds else "unknown-content" in complaint


def test_an_event_and_a_hook_may_share_a_verbs_name(kit):
    assert kit.generate(HEAD + "events: {trim: {}}\nhooks: {trim: {}}\nverbs: {trim: {}}") == ""
    header = (kit.out / "kit.hpp").read_text()
    assert all(f"struct {name} {{" in header for name in ("Trim", "TrimEvent", "TrimHook"))


def test_the_library_must_be_the_manifests(kit):
    assert "pass `LIBRARY lamp`" in kit.generate(HEAD, library="lantern")


def test_a_header_that_would_not_change_is_not_rewritten(kit):
    assert kit.generate(LAMP) == ""
    os.utime(kit.out / "kit.hpp", (1, 1))
    assert kit.generate(LAMP + "# A remark.\n") == ""
    assert (kit.out / "kit.hpp").stat().st_mtime == 1


def test_a_dependencys_manifest_is_an_input_of_the_build(kit):
    kit.add_other("oil")
    assert kit.generate(HEAD + "requires: {oil: '*'}") == ""
    assert "others/oil/kit.yaml" in (kit.out / "kit.d").read_text()
