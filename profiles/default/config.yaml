# Snakemake applies this profile by itself, as it lies beside the Snakefile.
# A killed run is finished by running it again. The workflow holds a lock of its own on each
# study, which a kill frees, in place of Snakemake's lock on the whole folder.
rerun-incomplete: true
nolock: true
# Each rule has a checksum of its code as a param, so a script's date must not rerun it.
rerun-triggers: [mtime, params, input, software-env]
# Choosing among thousands of one-second jobs by integer programming takes longer than they do.
scheduler: greedy
# Nor is it worth weighing all of them each time that one ends.
scheduler-subsample: 100
