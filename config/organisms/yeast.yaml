# What every study of budding yeast shares. docs/sources.md credits each file.
name: Saccharomyces cerevisiae

inputs:
  genome: source:Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz
  annotation: source:Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz
  names: source:SGD_features.tab
  regulators: source:regulators_472.txt
  motifs: source:yeastract_20150629.tf
  interactions: source:chasman2014_ppi.tab

evidence:
  - {name: lee2002, kind: binding, values: p_value, file: source:lee2002_TFmat.rda}
  - {name: yeastract, kind: regulation, values: listed, file: source:yeastract_2013927_two_column.tsv}
