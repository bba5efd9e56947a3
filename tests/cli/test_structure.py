"""The project's shape: which part may know which, and that none has a mutable global.

kits -> sdk/cpp -> abi <- the player's layers <- the tools
"""

import json
import re
import subprocess
from pathlib import Path

import pytest

TOP_LEVEL = {
    *("abi", "docs", "games", "host", "kits", "plugins", "sdk", "tests"),
    *("CMakeLists.txt", "CMakePresets.json", "LICENSE", "README.md", "dev", "ruff.toml"),
    *("CHANGELOG.md", "MANIFEST.in", "pyproject.toml", "setup.py"),
}
UNTRACKED = re.compile(r"\..*|build(-.*)?|dist|saved|__pycache__|CMakeUserPresets\.json")

C_STANDARD = r"(assert|float|limits|math|std(align|arg|bool|def|int|io|lib)|string)\.h"
STANDARD = rf"[a-z_]+|{C_STANDARD}"
ABI = r"kithost/abi(/\w+)?\.h"
SDK = r"kithost/sdk/\w+\.hpp"
# Only an importer may use these, since a kit's own library runs in the player.
IMPORTER_LIBRARIES = r"(expat|zlib|zstd|zstd_errors)\.h|nlohmann/json\.hpp"
IMPORTER_SYMBOLS = r"XML_\w+|ZSTD_\w+|inflate\w*"

# What each folder may include, besides its own files.
MAY_INCLUDE = {
    "abi": [C_STANDARD, ABI],
    "sdk/cpp": [STANDARD, ABI, SDK],
    "kits/*/src": [STANDARD, ABI, SDK, r"kit\.h(pp)?"],
    "kits/*/importer": [STANDARD, ABI, SDK, r"\.\./src/\w+\.hpp", IMPORTER_LIBRARIES],
    "plugins/*/src": [STANDARD, ABI, SDK, r"kit\.h(pp)?"],
}

# The host's layers. Each may include only its own files, and those of the layers before it.
PLAYER = [
    *("documents", "platform", "manifest", "store", "project"),
    *("runtime", "saves", "session", "view", "embed"),
]
TOOLS = [
    *("yaml", "generator", "image", "authoring", "editing", "render"),
    *("manual", "viewport", "web", "gateway", "cli"),
]
HEADER_ONLY = r"(boost/archive/iterators|fmt|nlohmann)/.*|(utf8|xxhash)\.h|kithost/embed\.h"
SYSTEM = r"(dlfcn|elf|fcntl|unistd|sys/(file|mman|stat|types))\.h|(boost/dll|spdlog)/.*"
# All that a layer of the player other than `platform` may need of the C library.
PURE_C = (
    r"mem(chr|cmp|cpy|move|set)|str(chr|cmp|len|ncmp|to(d|f|l|ll|ul|ull))|bcmp|is(alnum|alpha|space)|"
    r"to(lower|upper)|v?snprintf|localeconv|(m|c|re|aligned_)alloc|free|abort|"
    r"(ceil|floor|fmod|frexp|l?l?round|nextafter|remainder|trunc|ldexp|pow|log10|fabs)f?|"
    r"pthread_(mutex_(un)?lock|once)|__\w+|_Unwind_Resume|_GLOBAL_OFFSET_TABLE_"
)
IMPURE_CPP = (
    r"std::(basic_(filebuf|[io]?fstream)|thread::|random_device|chrono::.*::now|c(in|out|err)\b|"
    r"filesystem::(?!__cxx11::(path|filesystem_error))).*"
)

GAME_NOUNS = (
    "weather|calendar|season|valley|rain|sunny|crop|farm|farmer|inventory|stamina|beer|dialogue|"
    "quest|fishing|npc"
)
# Where one of them has another sense. The protocol calls a part of an image its crop.
HOMONYMS = {
    "crop": (
        *("host/viewport/", "host/render/", "host/image/", "host/editing/image_checks.cpp"),
        *("host/manifest/builtin/patch.json", "host/project/asset_patches.cpp"),
    )
}

TOOLCHAIN_LIBRARIES = r"(lib(c|m|gcc_s|stdc\+\+)|ld-linux[\w-]*)\.so\.\d+"

# Each is a `static const` in a function: built on first use, so not in read-only memory.
CONSTANT_STATICS = {
    "kithost::Value::operator[]()::missing",
    "kithost::command_schema()::schema",
    "kithost::game_schema()::schema",
    "kithost::host_manifest()::manifest",
    "kithost::manifest_schema()::schema",
    "kithost::migrations_schema()::schema",
    "kithost::patch_schema()::schema",
}
NOT_OURS = r"(guard variable for |DW\.ref\.|(std|__gnu_cxx|CLI|boost|fmt|nlohmann|spdlog)::).*"


def output(*command):
    return subprocess.check_output(command, text=True)


def code_under(folder):
    return [path for path in folder.rglob("*") if path.suffix in (".c", ".h", ".cpp", ".hpp")]


def includes(path):
    return re.findall(r'^\s*#\s*include\s*[<"]([^>"]+)', path.read_text(), re.MULTILINE)


def is_within(folder, path, name):
    """Whether `path`, by including `name`, gets a file of `folder`."""
    found = [(base / name).resolve() for base in (path.parent, folder)]
    return any(each.is_file() and each.is_relative_to(folder) for each in found)


def first_source(file):
    """The file itself, or the first that a unity file includes."""
    return Path(includes(file)[0] if file.parent.name == "Unity" else file).resolve()


@pytest.fixture(scope="module")
def objects(source_dir, build_dir):
    """Gives the object files built from the sources under a folder."""
    entries = json.loads((build_dir / "compile_commands.json").read_text())

    def under(folder):
        found = [
            Path(entry["directory"], re.search(r" -o (\S+)", entry["command"])[1])
            for entry in entries
            if (source := first_source(Path(entry["file"]))).is_relative_to(source_dir / folder)
            and "tests" not in source.relative_to(source_dir).parts
            and "web_sources" not in entry["command"]  # They are listed, and never built.
        ]
        assert found
        return found

    return under


def test_the_top_level_holds_only_what_is_planned(source_dir, build_dir):
    entries = {path.name for path in source_dir.iterdir() if not build_dir.is_relative_to(path)}
    assert {name for name in entries - TOP_LEVEL if not UNTRACKED.fullmatch(name)} == set()


@pytest.mark.parametrize("layer", MAY_INCLUDE)
def test_a_layer_includes_only_what_it_may(source_dir, layer):
    files = [(folder, path) for folder in source_dir.glob(layer) for path in code_under(folder)]
    assert files
    assert [
        f"{path}: {name}"
        for folder, path in files
        for name in includes(path)
        if not re.fullmatch("|".join(MAY_INCLUDE[layer]), name)
        and not is_within(folder, path, name)
    ] == []


def layer_of(host, path, name):
    """The layer whose file `path` gets by including `name`. None for a library's."""
    if re.fullmatch(ABI, name):
        return None
    own = host / path.relative_to(host).parts[0]
    for base in (path.parent, own, host, *host.glob("*/include")):
        if (base / name).is_file():
            return (base / name).resolve().relative_to(host).parts[0]
    return None


def test_every_folder_of_the_host_is_a_layer_with_a_target(source_dir):
    folders = {path.parent.name for path in source_dir.glob("host/*/CMakeLists.txt")}
    assert folders == {*PLAYER, *TOOLS, "package"}


@pytest.mark.parametrize("layer", PLAYER + TOOLS)
def test_a_layer_of_the_host_uses_only_those_before_it(source_dir, layer):
    host = source_dir / "host"
    order = PLAYER + TOOLS
    later = order[order.index(layer) + 1 :]
    used = [(path, name) for path in code_under(host / layer) for name in includes(path)]
    assert used
    assert [
        f"{path}: {name}"
        for path, name in used
        if layer_of(host, path, name) in later or re.fullmatch(SDK, name)
    ] == []


@pytest.mark.parametrize("layer", PLAYER)
def test_the_player_includes_only_header_only_libraries(source_dir, layer):
    host = source_dir / "host"
    allowed = [STANDARD, ABI, HEADER_ONLY, r"builtin_texts\.inc"] + [SYSTEM] * (layer == "platform")
    assert [
        f"{path}: {name}"
        for path in code_under(host / layer)
        for name in includes(path)
        if layer_of(host, path, name) is None and not re.fullmatch("|".join(allowed), name)
    ] == []


def system_calls(objects):
    """What the objects need of the C and C++ libraries that reaches outside the process."""
    needed = set(output("nm", "--undefined-only", "--demangle", "-j", *objects).splitlines())
    is_c = re.compile(r"(?!kithost_)\w+").fullmatch
    return {
        name
        for name in needed
        if (is_c(name) and not re.fullmatch(PURE_C, name)) or re.fullmatch(IMPURE_CPP, name)
    }


def test_only_the_platform_layer_makes_system_calls(objects):
    assert {"dlopen", "open"} <= system_calls(objects("host/platform"))
    others = {
        layer: system_calls(objects(f"host/{layer}")) for layer in PLAYER if layer != "platform"
    }
    assert {layer: calls for layer, calls in others.items() if calls} == {}


def test_the_player_links_only_the_toolchain_and_exports_only_its_header(source_dir, build_dir):
    header = (source_dir / "host/embed/include/kithost/embed.h").read_text()
    declared = set(re.findall(r"^(?!static|typedef)\w+ (kithost_\w+)\(", header, re.MULTILINE))
    assert 25 <= len(declared) <= 35
    for name in ("libkithost.so", "libkithost-player.so"):
        library = build_dir / "lib" / name
        assert set(output("nm", "-D", "--defined-only", "-j", library).split()) == declared
    needed = re.findall(r"NEEDED +(\S+)", output("objdump", "-p", library))
    assert needed
    assert [name for name in needed if not re.fullmatch(TOOLCHAIN_LIBRARIES, name)] == []
    undefined = re.findall(r" U (\S+)", output("nm", "-D", library))
    assert [name for name in undefined if not re.search("@(GLIBC|CXXABI|GCC)", name)] == []


@pytest.mark.parametrize("folder", ["abi", "host", "sdk"])
def test_no_game_noun_or_kit_is_named(source_dir, folder):
    kits = [re.escape(path.parent.name) for path in source_dir.glob("kits/*.*/kit.yaml")]
    nouns = re.compile(rf"(?<![a-z])({'|'.join([GAME_NOUNS, *kits])})s?(?![a-z])")
    files = [path for path in (source_dir / folder).rglob("*") if path.is_file()]
    assert files
    assert [
        f"{path}: {match[0]}"
        for path in files
        for match in nouns.finditer(
            re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path.read_text(errors="replace")).lower()
        )
        if not any(path.is_relative_to(source_dir / each) for each in HOMONYMS.get(match[0], ()))
    ] == []


def test_a_bundled_kit_links_only_the_toolchain_and_exports_one_symbol(source_dir, bundled_kits):
    kits = [path.parent.name for path in source_dir.glob("kits/*/src")]
    libraries = [library for kit in kits for library in (bundled_kits / kit).glob("*.so")]
    assert len(libraries) == len(kits) + len([*source_dir.glob("kits/*/importer")])
    for library in libraries:
        needed = re.findall(r"NEEDED +(\S+)", output("objdump", "-p", library))
        assert [name for name in needed if not re.fullmatch(TOOLCHAIN_LIBRARIES, name)] == []
        # The toolchain's symbols carry a version, but for a few weak hooks.
        undefined = re.findall(r" U (\S+)", output("nm", "-D", library))
        assert undefined
        assert [name for name in undefined if not re.search("@(GLIBC|CXXABI|GCC)", name)] == []
        assert output("nm", "-D", "--defined-only", "-j", library).split() == ["kithost_kit"]


def test_only_an_importer_links_a_parser_or_opens_a_file(source_dir, bundled_kits):
    def has_a_parser(library):
        names = output("nm", "-j", library).split()
        return any(re.fullmatch(IMPORTER_SYMBOLS, name) for name in names)

    found = {library.name for library in bundled_kits.glob("*/*.so") if has_a_parser(library)}
    assert found == {"grid_importer.so"}
    sources = [path for folder in source_dir.glob("kits/*/src") for path in code_under(folder)]
    assert [path for path in sources if re.search(r"game_?\.open\(", path.read_text())] == []


@pytest.mark.parametrize("folder", ["host", "kits"])
def test_nothing_has_a_mutable_global(objects, folder):
    # Thread-local symbols have no "O" flag, and a section's own symbol has "d".
    writable = r"^\w+ .{5} [O ] \.t?(?:data|bss)(?!\.rel\.ro)\S*\s+\w+ +(?:\.hidden )?(.*)$"
    table = output("objdump", "--syms", "--demangle", *objects(folder))
    names = {
        re.sub(r"\(.*\)( const)?::", "()::", name)
        for name in re.findall(writable, table, re.MULTILINE)
    }
    assert names, "not even the standard library's were found"
    assert {name for name in names if not re.fullmatch(NOT_OURS, name)} <= CONSTANT_STATICS
