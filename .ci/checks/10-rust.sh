# The README's test command, then formatting, lints and documentation.
cargo test --locked
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps
# The workspace turns `training` on, which allows what users' builds must not have.
RUSTDOCFLAGS="-D warnings" cargo doc --locked -p nmoku --no-deps
cargo clippy --locked -p nmoku -- -D warnings
