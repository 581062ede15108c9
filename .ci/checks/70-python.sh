# Lints all Python, builds the wheel, and tests it in a new virtual environment outside the checkout.
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
source "$scratch/venv/bin/activate"
pip install --quiet --disable-pip-version-check 'maturin>=1.9.4,<2' 'ruff~=0.17.0' 'mypy~=2.5' pytest

maturin build --quiet --release --locked --manifest-path python/Cargo.toml --out "$scratch/wheel"
pip install --quiet --disable-pip-version-check "$(echo "$scratch"/wheel/*.whl)[pettingzoo,dask]"

cargo fmt --manifest-path python/Cargo.toml --check
cargo clippy --quiet --release --locked --manifest-path python/Cargo.toml -- -D warnings
ruff check --no-cache .
ruff format --no-cache --check .
git ls-files -z '*.py' '*.pyi' ':!:*tests/*' | xargs -0 mypy --cache-dir "$scratch/mypy"

cd "$scratch"
python -m mypy.stubtest nmoku._native
pytest --quiet -p no:cacheprovider "$root/python/tests"
