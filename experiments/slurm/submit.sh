#!/usr/bin/env bash
# Submits an experiment as a job array, and a merge that runs when the array has ended in any way.
#
#   submit.sh EXPERIMENT.toml SHARDS FOLDER [SBATCH OPTION...]
#
# The options go to both jobs. LBEXPLORE names the program, if it is not on the PATH.
# Submitting again goes on from the journals in FOLDER.
set -euo pipefail

fail() {
  echo "error: $1" >&2
  exit 2
}

(($# >= 3)) || fail "give EXPERIMENT.toml SHARDS FOLDER, and then any options for sbatch"
[[ -f $1 ]] || fail "there is no experiment file $1; check the path"
[[ $2 =~ ^[1-9][0-9]*$ ]] || fail "$2 is not a number of shards; give a whole number from 1"
program=$(command -v -- "${LBEXPLORE:-lbexplore}") || fail "lbexplore is not on the PATH; set LBEXPLORE to its path"
mkdir -p -- "$3/logs"

# Slurm runs a spool copy of the job script, so every path reaches it whole, as an argument.
program=$(realpath -- "$program")
experiment=$(realpath -- "$1")
shards=$2
folder=$(realpath -- "$3")
job=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/job.sh
shift 3

# In the path of a log, Slurm expands each % and drops each backslash.
[[ $folder != *\\* ]] || fail "Slurm cannot write logs in $folder; choose a folder with no backslash"
logs=${folder//%/%%}/logs
options=(--parsable --chdir "$folder" --requeue --open-mode append "$@")
arguments=("$job" "$program" "$experiment" "$shards" "$folder")
array=$(sbatch --job-name lbexplore --array "1-$shards" --output "$logs/shard-%a.log" "${options[@]}" "${arguments[@]}" shard)
array=${array%%;*}
merge=$(sbatch --job-name lbexplore-merge --dependency "afterany:$array" --output "$logs/merge.log" "${options[@]}" "${arguments[@]}" merge)
echo "array $array, merge ${merge%%;*}; the logs are in $folder/logs"
