# The browser app: lints, types, and whole games in the system's Chromium.
if [ -z "${CHROMIUM:-}" ] && ! command -v chromium chromium-browser google-chrome >/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium >/dev/null
fi
cargo build --locked
NMOKU=$(realpath "${CARGO_TARGET_DIR:-target}/debug/nmoku")
export NMOKU

cd crates/server/web
npm ci --no-audit --no-fund
npm run lint
npm test
