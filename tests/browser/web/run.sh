#!/usr/bin/env bash
# As ../run.sh, for what needs the web player.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../.."

if [[ ! -f ${KITHOST_BUILD_DIR:-build}/lib/kithost/web/kithost.wasm ]]; then
  echo "skipped: there is no web player; ./dev web builds it" >&2
  exit 77
fi
exec tests/browser/run.sh "$@"
