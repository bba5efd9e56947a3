#!/usr/bin/env bash
# Runs the browser tests. The arguments go to `playwright test`. The status 77 means skipped.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"

skip() {
  echo "skipped: $*" >&2
  exit 77
}

[[ -n ${KITHOST_PUBLIC_DATA:-} || " $* " != *" --grep @public "* ]] ||
  skip "KITHOST_PUBLIC_DATA is not set"
node=../../.deps/conda/bin/node
[[ -x $node ]] || node=$(command -v node) || skip "there is no Node.js"
[[ -d node_modules/@playwright/test ]] || skip "there is no Playwright; ./dev install fetches it"
KITHOST_CHROMIUM=$(command -v "${KITHOST_CHROMIUM:-chromium}") ||
  skip "there is no chromium on PATH, and KITHOST_CHROMIUM names none"
export KITHOST_CHROMIUM
exec "$node" node_modules/@playwright/test/cli.js test "$@"
