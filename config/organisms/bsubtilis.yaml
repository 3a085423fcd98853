# What every study of Bacillus subtilis shares. docs/sources.md credits each file.
name: Bacillus subtilis

inputs:
  regulators: source:bsubtilis_tf_names.tsv
  compendium: source:bsubtilis_expression.tsv.gz
  compendium_samples: source:bsubtilis_meta_data.tsv

evidence:
  - {name: arrieta2015, kind: regulation, values: listed, standard: true, cascades: false, file: source:bsubtilis_gold_standard.tsv.gz}
