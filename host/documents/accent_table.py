"""Writes the table of accents.cpp from Python's copy of the Unicode Character Database.

    python3 accent_table.py > accent_table.inc

Unicode never changes a pair that it has published.
"""

import textwrap
import unicodedata

pairs = []
for code in range(0x10000):
    parts = unicodedata.decomposition(chr(code)).split()
    if len(parts) == 2 and parts[0][0] != "<" and unicodedata.is_normalized("NFC", chr(code)):
        pairs.append((int(parts[1], 16), int(parts[0], 16), code))
pairs.sort()

print(f"// Written by accent_table.py from Unicode {unicodedata.unidata_version}.")
print("// The data is copyright Unicode, Inc., under https://www.unicode.org/license.txt")
print(f"\nconstexpr std::array<Composition, {len(pairs)}> compositions = {{{{")
print(textwrap.fill(", ".join(f"{{{mark},{base},{whole}}}" for mark, base, whole in pairs), 100))
print("}};")
