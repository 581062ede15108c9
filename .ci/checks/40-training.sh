# The training programs, which the default build leaves out: one small generation must learn.
cargo build --locked -p nmoku-training
train() { "${CARGO_TARGET_DIR:-target}/debug/train" "$@"; }
folder=$(mktemp -d)
train play cube blank 600 300 1 >"$folder/games"
train fit cube "$folder/weights" 3 "$folder/games"
score=$(train duel cube "$folder/weights" blank 50 300)
rm -r "$folder"
echo "against no knowledge: $score"
[ "${score%%.*}" -ge 60 ]
