#!/usr/bin/env bash
# One task of the array, or the merge. submit.sh gives the arguments.
set -euo pipefail
program=$1 experiment=$2 shards=$3 folder=$4 role=$5

# With exec, Slurm's SIGTERM reaches the program, which saves its work. A requeued task resumes.
if [[ $role == merge ]]; then
  exec "$program" run "$experiment" --out "$folder" --merge "$shards"
fi
exec "$program" run "$experiment" --out "$folder" --shard "$SLURM_ARRAY_TASK_ID/$shards"
