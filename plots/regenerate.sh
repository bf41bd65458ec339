#!/usr/bin/env bash
# Runs the experiments behind the gallery, and copies here each picture that README.md shows, with
# its numbers and its summary. Arguments choose experiments by name; the default is all of them.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

pictures=$(grep -o '([^()]*\.png)' plots/README.md | tr -d '()')
names=("$@")
(($#)) || read -r -a names <<<"$(cut -d / -f 1 <<<"$pictures" | uniq | xargs)"
for name in "${names[@]}"; do
  cargo run --release --features train -- run "experiments/$name.toml"
  grep "^$name/" <<<"$pictures" | while read -r picture; do
    folder=$(dirname "$picture")
    mkdir -p "plots/$folder"
    cp "results/${picture%.png}".{png,csv} "results/$folder/summary.csv" "plots/$folder"
  done
done
