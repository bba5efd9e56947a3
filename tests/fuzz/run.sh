#!/usr/bin/env bash
# Builds the libFuzzer targets and runs them under the sanitizers, as many at once as there are cores.
# usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."

seconds=${1:-300}
targets=("${@:2}")
((${#targets[@]})) || targets=(documents ranges saves replays bundles migrations expressions)

cmake --preset fuzz --log-level=WARNING
cmake --build build-fuzz --target fuzzers
mkdir -p build-fuzz/findings
build-fuzz/bin/fuzz-seeds build-fuzz/corpus
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I NAME \
  build-fuzz/bin/fuzz-NAME build-fuzz/corpus/NAME -max_total_time="$seconds" -timeout=20 \
  -artifact_prefix=build-fuzz/findings/NAME- -verbosity=0 -print_final_stats=1
