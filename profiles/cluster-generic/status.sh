#!/bin/sh
# Prints running, success or failed for a job. Without this, Snakemake would wait for ever on a job
# that the scheduler has killed.
job="${1%%;*}"
state="$(squeue --noheader --states all --jobs "$job" --format %T 2>/dev/null)"
[ -n "$state" ] || state="$(sacct --noheader --parsable2 --allocations --jobs "$job" --format State 2>/dev/null)"
case "$state" in
  COMPLETED) echo success ;;
  BOOT_FAIL | CANCELLED* | DEADLINE | FAILED | NODE_FAIL | OUT_OF_MEMORY | PREEMPTED | TIMEOUT) echo failed ;;
  *) echo running ;;
esac
