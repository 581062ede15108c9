# The published values of boards without gravity, and Patashnik's Qubic positions where they are at hand.
python3 benchmarks/placement.py --threads 2
dictionary=../shared/data/qubic-patashnik.txt
if [ -f "$dictionary" ]; then
  python3 benchmarks/placement.py --patashnik "$dictionary"
fi
