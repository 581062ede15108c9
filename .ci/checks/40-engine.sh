# The training programs, which the default build leaves out: their lints, and one small generation that must learn.
cargo clippy --locked --features nmoku/training --example train -- -D warnings
train() { cargo run --locked --quiet --features nmoku/training --example train -- "$@"; }
folder=$(mktemp -d)
train play cube blank 600 300 1 >"$folder/games"
train fit cube "$folder/weights" 3 "$folder/games"
score=$(train duel cube "$folder/weights" blank 50 300)
rm -r "$folder"
echo "against no knowledge: $score"
[ "${score%%.*}" -ge 60 ]
