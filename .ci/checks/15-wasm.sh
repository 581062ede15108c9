# The library and the session must build for a browser.
target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target 2>/dev/null; then
  toolchain=$(mktemp -d)/rust
  trap 'rm -rf "$(dirname "$toolchain")"' EXIT
  micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge rust=1.96 rust-std-$target=1.96
  export PATH="$toolchain/bin:$PATH"
fi
cargo check --quiet --locked --target $target --target-dir target/wasm -p nmoku -p nmoku-session
