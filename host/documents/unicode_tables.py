"""Writes the tables of character_set.cpp from the Unicode Character Database.

    python3 unicode_tables.py /usr/share/unicode > unicode_tables.inc

Debian has the database as `unicode-data`. The output is committed, because another version of
Unicode would change what patterns match.
"""

import itertools
import sys
import textwrap
from pathlib import Path


def read_rows(file: Path) -> list[list[str]]:
    lines = (line.split("#")[0] for line in file.read_text(encoding="utf-8").splitlines())
    return [[field.strip() for field in line.split(";")] for line in lines if line]


def print_array(item_type: str, name: str, items: list[str]) -> None:
    print(f"\nconstexpr std::array<{item_type}, {len(items)}> {name} = {{{{")
    print(textwrap.fill(", ".join(items), 100))
    print("}};")


def print_property(name: str, file: Path, unassigned: str) -> None:
    values = [unassigned] * 0x110000
    for codes, value in read_rows(file):
        first, _, last = codes.partition("..")
        for code in range(int(first, 16), int(last or first, 16) + 1):
            values[code] = value
    names = sorted(set(values))
    runs = itertools.groupby(range(len(values)), values.__getitem__)
    print_array("std::string_view", f"{name}_names", [f'"{each}"' for each in names])
    items = [f"{{{next(run)},{names.index(value)}}}" for value, run in runs]
    print_array("PropertyRun", f"{name}_runs", items)


def main(folder: Path) -> None:
    title = (folder / "Scripts.txt").read_text(encoding="utf-8").splitlines()[0]
    version = title.removeprefix("# Scripts-").removesuffix(".txt")
    print(f"// Written by unicode_tables.py from the Unicode Character Database {version}.")
    print("// The data is copyright Unicode, Inc., under https://www.unicode.org/license.txt")
    print_property("category", folder / "extracted/DerivedGeneralCategory.txt", "Cn")
    print_property("script", folder / "Scripts.txt", "Unknown")
    folds = [
        f"{{{int(code, 16)},{int(folded, 16)}}}"
        for code, status, folded, _ in read_rows(folder / "CaseFolding.txt")
        if status in ("C", "S")  # The foldings that give one character.
    ]
    print_array("CaseFold", "case_folds", folds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
