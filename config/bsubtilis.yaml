# The B. subtilis compendium of Nicolas et al. 2012: a study without a genome or a reference.
study: bsubtilis
organism: bsubtilis
centre: true
# A gene's mean holds every sample, so no value could be held out from an expression model.
models: []

inputs:
  expression: source:bsubtilis_expression.tsv.gz
  samples: source:bsubtilis_meta_data.tsv
  # The files know genes by locus tag alone. For names such as sigB, add a GFF3 of strain 168:
  # annotation: my_files/bsubtilis_168.gff3

regulons:
  blocks: true
  # BSU04730 is SigB, the sigma factor of the general stress response.
  known:
    - {series: Heat, tf: BSU04730}
    - {series: Etha, tf: BSU04730}
    - {series: Salt, tf: BSU04730}
