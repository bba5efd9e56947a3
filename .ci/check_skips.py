"""Fails if ctest's JUnit report shows a test that did not run, unless for want of public data."""

import re
import sys
from collections.abc import Iterator
from xml.etree import ElementTree

EXCUSE = "KITHOST_PUBLIC_DATA"


def skips(case: ElementTree.Element) -> Iterator[str]:
    name = case.get("name", "")
    output = case.findtext("system-out", "")
    if case.get("status") in ("notrun", "disabled"):
        if EXCUSE not in output:
            yield name
        return
    # One ctest entry holds many of pytest's tests, and passes though some were skipped.
    reasons = re.findall(r"^SKIPPED .*", output, re.MULTILINE)
    yield from (f"{name}: {reason}" for reason in reasons if EXCUSE not in reason)
    if not reasons and re.search(r"\b\d+ skipped\b.* in [\d.]+s", output):
        yield f"{name}: run pytest with -rs to see which"


def main(report: str) -> int:
    found = [skip for case in ElementTree.parse(report).iter("testcase") for skip in skips(case)]
    for skip in found:
        print(f"skipped: {skip}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
