#!/usr/bin/env bash
# The server's load benchmark, on loopback. It takes under a minute; docs/performance.md gives the results.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --release --locked --bins --example load
built=${CARGO_TARGET_DIR:-target}/release
"$built/examples/load" "$built/nmoku"
