#!/usr/bin/env bash
# Prints reference.md, from the manifests. usage: reference.sh KITHOST
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."

cat <<'END'
# The kits' reference

This page lists every bundled kit's config, content, components, events, hooks, verbs, services and diagnostic codes. For
examples, read the kit's own page: `kithost docs KIT`. `kithost kit show KIT` prints this list for any kit, including yours.

The codes under a verb are the refusals that it can return. A kit may also report [the host's codes](diagnostics.md).

This page is generated from the kits' manifests, by `./dev reference`.

END
kits=(host)
for manifest in kits/*/kit.yaml; do kits+=("$(basename "$(dirname "$manifest")")"); done
for kit in "${kits[@]}"; do echo "- [$kit](#${kit//./})"; done
for kit in "${kits[@]}"; do
  echo
  "$1" kit show "$kit" --markdown
done
