"""Fails if ctest's JUnit report shows a test that did not run, unless for want of public data."""

import argparse
import re
import sys
from xml.etree import ElementTree

EXCUSE = "KITHOST_PUBLIC_DATA"


def skips(case: ElementTree.Element) -> list[str]:
    output = case.findtext("system-out", "")
    # One ctest entry holds many of pytest's tests, and passes though some were skipped.
    if reasons := re.findall(r"^SKIPPED .*", output, re.MULTILINE):
        return [reason for reason in reasons if EXCUSE not in reason]
    if case.get("status") in ("notrun", "disabled"):
        return [] if EXCUSE in output else ["it did not run"]
    if re.search(r"\b\d+ skipped\b.* in [\d.]+s", output):
        return ["run pytest with -rs to see which"]
    if re.search(r"^  \d+ skipped$", output, re.MULTILINE):
        return ["Playwright marks those that it skipped with a dash"]
    return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report")
    parser.add_argument(
        "--pattern",
        action="store_true",
        help="do not fail, but print what selects them in ctest -R",
    )
    options = parser.parse_args()
    cases = ElementTree.parse(options.report).iter("testcase")
    found = {case.get("name", ""): reasons for case in cases if (reasons := skips(case))}
    if options.pattern:
        print(f"^({'|'.join(map(re.escape, found))})$")
        return 0
    for name, reasons in found.items():
        for reason in reasons:
            print(f"skipped: {name}: {reason}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
