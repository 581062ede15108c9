#!/usr/bin/env bash
# Makes one of the engine's networks: training/engine.sh cube|five|renju|lines|turns
# Renju's starts from that for five, and the others from nothing.
set -euo pipefail
cd "$(dirname "$0")/.."

# A generation is: games of self-play, nodes a move, epochs of fitting, and generations to fit to.
model=${1:-}
case $model in
  cube) schedule=("1500 300 3 1" "3000 400 3 2" "6000 400 3 2" "8000 600 3 2" "11000 800 3 3") ;;
  five) schedule=("500 400 3 1" "1000 500 3 2" "3000 500 3 2" "4000 800 4 3" "5000 1200 4 3") ;;
  renju) schedule=("3000 800 2 1" "3000 1000 2 2") ;;
  lines) schedule=("440 300 3 1" "1100 500 3 2" "1760 600 4 2") ;;
  turns) schedule=("400 300 3 1" "800 400 3 2" "1600 600 3 2" "2400 800 4 2") ;;
  *) echo "usage: $0 cube|five|renju|lines|turns" >&2; exit 2 ;;
esac

cargo build --release -p nmoku-training
folder=target/training/$model
mkdir -p "$folder"
weights=blank
fit=(fit "$model")
if [ "$model" = renju ]; then
  weights=crates/nmoku/src/engine/weights/five.safetensors
  fit=(refit "$model" "$weights")
fi
files=()
for generation in "${!schedule[@]}"; do
  read -r games nodes epochs kept <<<"${schedule[generation]}"
  files+=("$folder/$generation.games")
  target/release/train play "$model" "$weights" "$games" "$nodes" $((generation + 1)) >"${files[generation]}"
  weights=$folder/$generation.safetensors
  target/release/train "${fit[@]}" "$weights" "$epochs" "${files[@]: -$kept}"
done
cp "$weights" "crates/nmoku/src/engine/weights/$model.safetensors"
