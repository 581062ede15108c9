#!/usr/bin/env bash
# Fuzzes each target, or those named, for some seconds: fuzz/run.sh 60 record engine
# It needs `cargo install cargo-fuzz`. What fails is left in fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-60}
targets=${*:2}
for target in ${targets:-$(cargo fuzz list)}; do
  # A stored format with no seeds of its own starts from the fixtures.
  seeds=fuzz/seeds/$target
  [ -d "$seeds" ] || seeds=tests/fixtures/v1
  mkdir -p "fuzz/corpus/$target"
  cargo fuzz run --sanitizer none --codegen-units 16 "$target" "fuzz/corpus/$target" "$seeds" -- \
    -max_total_time="$seconds" -timeout=20
done
