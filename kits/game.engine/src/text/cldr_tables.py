"""Writes the tables of locale.cpp from the Unicode Common Locale Data Repository (CLDR).

    npm install --prefix /tmp/cldr cldr-core@48.0.0 cldr-numbers-full@48.0.0
    python3 cldr_tables.py /tmp/cldr/node_modules > cldr_tables.inc

Those two packages are Unicode's own JSON edition. The output is committed, so no build needs them.
"""

import json
import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import Any

CATEGORIES = ["zero", "one", "two", "few", "many"]

# The signs for decimals, groups and minus, the digit zero, the size of the last group and of the
# others, and the least digits before the first separator.
Style = tuple[str, str, str, int, int, int, int]


def read_json(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_text(encoding="utf-8")))


def read_supplement(packages: Path, name: str) -> dict[str, Any]:
    return dict(read_json(packages / f"cldr-core/supplemental/{name}.json")["supplemental"])


def quote(text: str) -> str:
    def spell(c: str) -> str:
        return c if c.isascii() else f"\\u{ord(c):04x}"  # No sign lies beyond U+FFFF.

    return '"' + "".join(map(spell, text)) + '"'


def quote_words(words: list[str]) -> str:
    """With a space on each side of each word, so that one search finds a whole word."""
    lines = textwrap.wrap(" ".join(sorted(words)), 90, break_on_hyphens=False)
    return "\n     ".join(quote(f"{'' if at else ' '}{line} ") for at, line in enumerate(lines))


def print_array(item_type: str, name: str, rows: list[str]) -> None:
    print(f"\nconstexpr std::array<{item_type}, {len(rows)}> {name} = {{{{")
    for row in rows:
        print(f"    {{{row}}},")
    print("}};")


def shorten_condition(condition: str) -> str:
    # The operand e is the exponent of a number such as "1.2M", and is 0 for all that we show.
    condition = condition.split("@")[0].replace("e = 0 and ", "").replace(" or e != 0..5", "")
    for word, sign in [(" or ", "|"), (" and ", "&"), ("!=", "!"), ("..", "-"), (" ", "")]:
        condition = condition.replace(word, sign)
    if not re.fullmatch(r"([nivft](%10+)?[=!][\d,-]+[|&]?)*", condition):
        sys.exit(f"locale.cpp cannot read the condition {condition}")
    return condition


def print_plural_rules(packages: Path) -> None:
    by_rules = defaultdict(list)
    for tag, rules in read_supplement(packages, "plurals")["plurals-type-cardinal"].items():
        conditions = [rules.get(f"pluralRule-count-{each}", "") for each in CATEGORIES]
        by_rules[";".join(map(shorten_condition, conditions)).rstrip(";")].append(tag.lower())
    rows = [f"{quote_words(tags)},\n     {quote(rules)}" for rules, tags in by_rules.items()]
    print_array("PluralRow", "plural_rows", rows)


def read_styles(packages: Path) -> dict[str, Style]:
    systems = read_supplement(packages, "numberingSystems")["numberingSystems"]
    styles = {}
    for file in sorted(packages.glob("cldr-numbers-full/main/*/numbers.json")):
        numbers = read_json(file)["main"][file.parent.name]["numbers"]
        system = numbers["defaultNumberingSystem"]
        signs = numbers[f"symbols-numberSystem-{system}"]
        pattern = numbers[f"decimalFormats-numberSystem-{system}"]["standard"]
        groups = [len(each) for each in pattern.split(".")[0].split(",")[1:]]
        digits = [ord(each) for each in systems[system]["_digits"]]
        if digits != list(range(digits[0], digits[0] + 10)):
            sys.exit(f"locale.cpp cannot write the digits of {system}")
        styles[file.parent.name] = (
            signs["decimal"],
            signs["group"],
            signs["minusSign"],
            digits[0],
            groups[-1],
            groups[0],
            int(numbers["minimumGroupingDigits"]),
        )
    return styles


def print_number_styles(styles: dict[str, Style], parents: dict[str, str]) -> None:
    by_style = defaultdict(list, {styles["und"]: ["und"]})
    for tag, style in styles.items():
        language, *rest = tag.split("-")
        wider = {language, parents.get(tag, language), *(f"{language}-{each}" for each in rest)}
        wider = wider - {tag} or {"und"}
        # A tag is left out when every tag that it could fall back on has the same style.
        if any(styles.get(each, style) != style for each in wider):
            by_style[style].append(tag.lower())
    rows = []
    for style, tags in by_style.items():
        fields = [*map(quote, style[:3]), hex(style[3]), *map(str, style[4:])]
        rows.append(f"{quote_words(tags)},\n     {{{', '.join(fields)}}}")
    print_array("NumberRow", "number_rows", rows)


def read_parents(packages: Path) -> dict[str, str]:
    """Those within a language, but for English's hundred regions, and those of Norwegian."""
    parents = read_supplement(packages, "parentLocales")["parentLocales"]["parentLocale"]
    return {
        tag: parent
        for tag, parent in parents.items()
        if parent == "no" or (tag[:3] == parent[:3] != "en-" and parent != "und")
    }


def read_scripts(packages: Path, tags: list[str]) -> dict[str, str]:
    """The usual script of each language that has several, and of its regions that differ."""
    likely = read_supplement(packages, "likelySubtags")["likelySubtags"]
    languages = {tag.split("-")[0] for tag in tags if re.match(r"\w+-[A-Z][a-z]{3}\b", tag)}
    return {
        tag: whole.split("-")[1]
        for tag, whole in likely.items()
        if re.fullmatch(r"[a-z]+(-[A-Z]{2})?", tag) and tag.split("-")[0] in languages
    }


def print_relation(name: str, relation: dict[str, str]) -> None:
    by_value = defaultdict(list)
    for tag, value in relation.items():
        by_value[value.lower()].append(tag.lower())
    rows = [f"{quote_words(tags)}, {quote(value)}" for value, tags in sorted(by_value.items())]
    print_array("TagRow", name, rows)


def main(packages: Path) -> None:
    version = read_json(packages / "cldr-core/package.json")["version"]
    print(f"// Written by cldr_tables.py from CLDR {version}. Do not edit.")
    print("// Copyright Unicode, Inc. The kit's file LICENSE-CLDR has the terms.")
    styles, parents = read_styles(packages), read_parents(packages)
    print_plural_rules(packages)
    print_number_styles(styles, parents)
    print_relation("parent_rows", parents)
    print_relation("script_rows", read_scripts(packages, list(styles)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
