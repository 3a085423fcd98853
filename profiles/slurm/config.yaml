# Add your site's slurm_account and slurm_partition under default-resources.
# On a cluster without GPUs, run with: --config gpus=0
executor: slurm
jobs: 100
latency-wait: 60
# Memory and time grow with each attempt.
retries: 1
# A submission of grouped jobs runs this many at a time.
cores: 4
# A gene's fit takes about a second, far less than a submission does.
groups:
  fit_gene: genes
group-components:
  genes: 100
