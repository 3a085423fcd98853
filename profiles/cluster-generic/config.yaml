# For any scheduler with a submit command. The three here are SLURM's: put yours in their place.
# On a cluster without GPUs, run with: --config gpus=0
executor: cluster-generic
cluster-generic-submit-cmd: >-
  sbatch --parsable --output=/dev/null --cpus-per-task={threads} --mem={resources.mem_mb}
  --time={resources.runtime} $(test {resources.gpu} = 0 || echo --gpus={resources.gpu})
cluster-generic-status-cmd: status.sh
cluster-generic-cancel-cmd: scancel
default-resources:
  gpu: 0
jobs: 100
latency-wait: 60
retries: 1
cores: 4
groups:
  fit_gene: genes
group-components:
  genes: 100
