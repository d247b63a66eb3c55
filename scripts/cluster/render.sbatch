#!/bin/sh
# Renders one shard as a task of a Slurm array. After the number of shards come pfxrender's
# own arguments:
#
#   sbatch --array=1-8 render.sbatch 8 scenes/ -o frames/
#
# The number is not taken from the array, so that a task that failed can be run again by itself:
#
#   sbatch --array=3 render.sbatch 8 scenes/ -o frames/
#
# Set PFXRENDER if the program is not on the nodes' PATH.
#SBATCH --job-name=pfxrender
#SBATCH --cpus-per-task=4
#SBATCH --requeue
set -eu

shards=${1:?give the number of shards, then the arguments for pfxrender}
shift
exec "${PFXRENDER:-pfxrender}" render --resume \
  --shard "${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-$shards}/$shards" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
