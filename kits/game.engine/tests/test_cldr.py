"""Plural categories and number formats in every language, against ICU as Node.js has it."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

TABLES = (Path(__file__).parents[1] / "src/text/cldr_tables.inc").read_text()
CATEGORIES = ["zero", "one", "two", "few", "many", "other"]
WHOLE = [*range(125), 200, 1000, 1001, 1011, 20000, 21000, 40000, 100000, 10**6, 1100000, -1, -22]
COUNTS = [
    *((each, 0) for each in WHOLE),
    *((each / 10, 1) for each in [*range(32), 100, 110, 111, 210, 215, 10**7]),
    *((each / 100, 2) for each in [0, 1, 2, 3, 10, 11, 12, 19, 21, 100, 101, 111, 120, 200, 214]),
]
NUMBERS = [0, 7, -12, 999, 1234, -1234.5, 12345, 123456.789, 1234567890, 0.25, 2 / 3, 999.9996]
# Where a Node.js with another version of CLDR can be expected to agree.
SETTLED = {"cs", "de", "en", "en-IN", "hi", "ja", "lt", "pl", "ru", "sl", "tr", "uk", "zh"}


@pytest.fixture(scope="module")
def oracle():
    node = shutil.which(Path(__file__).parents[3] / ".deps/conda/bin/node") or shutil.which("node")
    if not node:
        pytest.skip("needs Node.js")
    tags = re.findall(r"(?<= )[a-z]{2,3}(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?(?= )", TABLES)
    tags += ["sr-Latn", "sr-Cyrl-BA", "uz-Cyrl", "zh-Hant", "zh-Hant-HK", "hi-Latn"]
    request = json.dumps({"counts": COUNTS, "numbers": NUMBERS, "tags": tags})
    script = Path(__file__).with_name("intl_oracle.js")
    answer = json.loads(subprocess.check_output([node, script, request]))
    for part, least in (("plurals", 200), ("formats", 400)):
        assert len(answer[part]) > least
        if f"from CLDR {answer['cldr'].split('.')[0]}." not in TABLES:
            answer[part] = {tag: each for tag, each in answer[part].items() if tag in SETTLED}
    return answer


def differences(sketch, expected, values, text):
    """By tag, each value that the text shows otherwise than expected, with both results."""
    sketch.kits("game.engine: {}")
    sketch.write("world", json.dumps({"vars": {"n": {f"v{at}": n for at, n in enumerate(values)}}}))
    for language in {tag.split("-")[0] for tag in expected}:
        sketch.write(f"text/{language}", json.dumps({"all": text}))
    game = sketch.open(record=False)
    found = {}
    for tag, wanted in expected.items():
        game.call("set_setting", language=tag)
        shown = game.call("get_text", "all").split(";")
        if shown != wanted:
            rows = zip(values, shown, wanted, strict=True)
            found[tag] = [row for row in rows if row[1] != row[2]]
    return found


def test_every_language_chooses_the_plural_form_that_icu_does(sketch, oracle):
    forms = " ".join(f"{each} {{{each}}}" for each in CATEGORIES)
    formats = ["0", "0.0", "0.00"]
    text = ";".join(
        f"{{n.v{at}|{formats[decimals]}, plural, {forms}}}"
        for at, (_, decimals) in enumerate(COUNTS)
    )
    assert differences(sketch, oracle["plurals"], [n for n, _ in COUNTS], text) == {}


def test_every_locale_writes_numbers_as_icu_does(sketch, oracle):
    text = ";".join(f"{{n.v{at}}}" for at in range(len(NUMBERS)))
    assert differences(sketch, oracle["formats"], NUMBERS, text) == {}
