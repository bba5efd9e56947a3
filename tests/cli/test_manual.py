"""Holds the manual to the product."""

import re
import subprocess

REPORTS = re.compile(
    r'(?:\berror|\bwarning|\bError|\bfail)\(\s*"([a-z]+(?:-[a-z]+)*)",'
    r'|Severity::\w+,\s*"([a-z-]+)"|refuse\(\s*kit,\s*"([a-z-]+)"'
)
KIT_REPORTS = re.compile(r'\b(?:error|warning)\((?:[^;"]|\["\w+"\])*?"([a-z]+(?:-[a-z]+)+)",')


def pages(source_dir):
    return [
        source_dir / "README.md",
        *source_dir.glob("docs/*.md"),
        *source_dir.glob("kits/*/*.md"),
        *source_dir.glob("games/*/*.md"),
        *source_dir.glob("plugins/*/*.md"),
        source_dir / "CHANGELOG.md",
    ]


def test_every_code_is_listed(source_dir):
    codes = {
        code
        for file in source_dir.glob("host/**/*.?pp")
        for groups in REPORTS.findall(file.read_text())
        for code in groups
        if code
    }
    assert {"unknown-key", "bad-save", "kit-failed", "missing-library"} <= codes
    listed = set(re.findall(r"`([a-z-]+)`", (source_dir / "docs/diagnostics.md").read_text()))
    assert codes - listed == set()


def test_every_link_leads_somewhere(source_dir):
    links = [
        (page, target, anchor)
        for page in pages(source_dir)
        for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", page.read_text())
    ]
    assert len(links) > 30
    for page, target, anchor in links:
        file = page.parent / target if target else page
        assert file.exists(), f"{page.name} links to {target}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{page.name} links to {target}#{anchor}"


def test_the_index_lists_every_page(kithost):
    contents = kithost("docs").stdout
    assert "\n\nModders: guide\n  modding " in contents
    listed = re.findall(r"^  (\S+) +\w", contents, re.MULTILINE)
    topics = [each["topic"] for each in kithost.json("docs")["topics"]]
    assert sorted([*listed, "index"]) == sorted(topics)


def test_every_section_that_the_product_names_is_there(kithost, source_dir):
    files = [*source_dir.glob("host/**/*.?pp"), *source_dir.glob("kits/*/src/**/*.?pp")]
    files += [*source_dir.glob("sdk/templates/*/*.*"), *pages(source_dir)]
    text = " ".join(file.read_text() for file in files)
    topics = set(re.findall(r"`kithost docs ([a-z][\w./#-]*)`", text))
    assert {"rules", "web"} <= topics
    for topic in topics:
        kithost("docs", topic)


def test_every_kit_declares_its_own_codes(kithost, source_dir):
    hosts = set(re.findall(r"`([a-z-]+)`", (source_dir / "docs/diagnostics.md").read_text()))
    reported = 0
    for manifest in source_dir.glob("kits/*/kit.yaml"):
        files = [*manifest.parent.glob("src/**/*.?pp"), *manifest.parent.glob("importer/*.?pp")]
        code = " ".join(file.read_text() for file in files)
        declared = set(kithost.json("kit", "show", manifest)["kit"].get("diagnostics", {}))
        constants = {name.replace("_", "-") for name in re.findall(r"\bcodes::(\w+)", code)}
        codes = set(KIT_REPORTS.findall(code)) | constants
        reported += len(codes)
        assert codes - hosts - declared == set(), manifest
        assert {each for each in declared - constants if f'"{each}"' not in code} == set(), manifest
    assert reported > 100


def test_the_sdks_codes_are_the_hosts(source_dir):
    hosts = set(re.findall(r"`([a-z-]+)`", (source_dir / "docs/diagnostics.md").read_text()))
    header = (source_dir / "sdk/cpp/kithost/sdk/codes.hpp").read_text()
    constants = dict(re.findall(r'(\w+) = "(.*)";', header))
    assert "wrong_type" in constants
    assert constants == {code.replace("-", "_"): code for code in hosts & {*constants.values()}}


def test_the_reference_is_what_the_manifests_give(kithost, source_dir):
    generated = subprocess.check_output([source_dir / "host/manual/reference.sh", kithost.path])
    assert b"`day-start" in generated
    assert generated == (source_dir / "docs/reference.md").read_bytes(), "run ./dev reference"
