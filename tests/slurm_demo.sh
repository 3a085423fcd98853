#!/usr/bin/env bash
# Runs the demo through a profile on a single-node SLURM, and compares its tables with a local run's.
# Needs root, `make install`, and Debian's slurm-wlm, munge and iproute2. All daemons listen on
# loopback in a network namespace of their own, and stop with the script.
#   tests/slurm_demo.sh [PROFILE [TARGET...]]
set -euo pipefail
if [ -z "${STRESSREG_ISOLATED:-}" ]; then
  STRESSREG_ISOLATED=1 exec unshare --net --mount "$0" "$@"
fi
repo="$(cd "$(dirname "$0")/.." && pwd)"
profile="${1:-slurm}"
export PATH="$repo/.venv/bin:$PATH:/usr/sbin"
ip link set lo up
# The C library resolves no name on a host whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

state="$(mktemp -d)"
chmod 755 "$state"
trap 'kill $(jobs -p) 2>/dev/null; wait; echo "Logs and results: $state"' EXIT
mkdir "$state"/{controller,etc,node,run}
# SLURM_CONF does not reach the plugin's job steps. Only this script sees the mount.
mount --bind "$state/etc" /etc/slurm
cat >"$state/etc/slurm.conf" <<CONF
ClusterName=demo
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthType=auth/munge
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MinJobAge=43200
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=$(free -m | awk '/^Mem/ {print $2 - 100}')
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
mungekey --create --keyfile "$state/munge.key"
munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
  --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" &>"$state/munge.log" &
sleep 1
slurmctld -D &>"$state/slurmctld.log" &
slurmd -D &>"$state/slurmd.log" &
for _ in $(seq 30); do
  [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ] && break
  sleep 1
done
[ "$(sinfo --noheader --format %t)" = idle ]

demo=(snakemake "${@:2}" --snakefile "$repo/Snakefile" --configfile "$repo/config/demo.yaml" --config gpus=0 --cores 2)
options=(--seconds-between-status-checks 1)
if [ "$profile" = slurm ]; then
  # Without slurmdbd there is no sacct and no account.
  options+=(--slurm-status-command squeue --slurm-no-account --slurm-init-seconds-before-status-checks 1)
fi
(cd "$state/run" && "${demo[@]}" --profile "$repo/profiles/$profile" "${options[@]}")
(cd "$repo" && "${demo[@]}")
for table in "$state"/run/results/demo/tables/*; do
  cmp "$table" "$repo/results/demo/tables/${table##*/}"
done
echo "$(squeue --noheader --states all | wc -l) submissions gave the same tables as a local run."
