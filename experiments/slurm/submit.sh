#!/usr/bin/env bash
# Submits an experiment as a job array, and a merge that runs when the array has ended in any way.
#
#   submit.sh EXPERIMENT.toml SHARDS FOLDER [SBATCH OPTION...]
#
# The options go to both jobs, but --array and --dependency to the array alone.
# LBEXPLORE names the program, if it is not on the PATH.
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
# An array's indexes stay below MaxArraySize.
limit=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p') || limit=
[[ -z $limit ]] || (($2 < limit)) || fail "this cluster's MaxArraySize is $limit; give fewer shards than that"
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
options=(--parsable --chdir "$folder" --requeue --open-mode append)
arguments=("$job" "$program" "$experiment" "$shards" "$folder")

# Inside another job, these describe that job, and sbatch would hand them on.
unset SLURM_MEM_PER_NODE SLURM_MEM_PER_CPU SLURM_CPUS_PER_TASK SBATCH_ARRAY_INX

# With --quiet, sbatch would not print the job's number.
given=()
for option; do
  [[ $option == -Q || $option == --qui* ]] || given+=("$option")
done
set -- ${given[@]+"${given[@]}"}

# sbatch prints NUMBER, or NUMBER;CLUSTER.
submitted=$(sbatch --job-name lbexplore --array "1-$shards" --output "$logs/shard-%a.log" "${options[@]}" "$@" "${arguments[@]}" shard)
[[ $submitted =~ ^([0-9]+)(\;(.+))?$ ]] ||
  fail "sbatch gave no job number, so no merge was submitted; if the array runs, merge it with: lbexplore run --merge $shards"
array=${BASH_REMATCH[1]} cluster=${BASH_REMATCH[3]}

# The merge is one job, which waits for the array. sbatch takes any unique start of an option's name.
while (($#)); do
  case $1 in
    --ar*=* | --dep*=* | -[ad]?*) ;;
    --ar* | --dep* | -[ad]) shift ;;
    *) options+=("$1") ;;
  esac
  shift
done
# A job can wait only for one on its own cluster.
[[ -z $cluster ]] || options+=(--clusters "$cluster")
merge=$(sbatch --job-name lbexplore-merge --output "$logs/merge.log" "${options[@]}" --dependency "afterany:$array" "${arguments[@]}" merge)
echo "array $array, merge ${merge%%;*}${cluster:+ on $cluster}; the logs are in $folder/logs"
