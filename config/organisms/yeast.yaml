# What every study of budding yeast shares. docs/sources.md credits each file.
name: Saccharomyces cerevisiae

inputs:
  genome: source:Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz
  annotation: source:Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz
  names: source:SGD_features.tab
  regulators: source:regulators_472.txt
  motifs: source:yeastract_20150629.tf
  interactions: source:chasman2014_ppi.tab
  compendium: source:gaschYHS.rda
  compendium_samples: config/gasch2000.samples.tsv

evidence:
  - {name: lee2002, kind: binding, values: p_value, file: source:lee2002_TFmat.rda}
  - {name: yeastract, kind: regulation, values: listed, file: source:yeastract_2013927_two_column.tsv}
  # The cascade paper had only the two above.
  - {name: harbison2004, kind: binding, values: listed, cascades: false, file: source:harbison2004_anycond001.txt.gz}
  - {name: macisaac2006, kind: binding, values: listed, cascades: false, file: source:macisaac2006_bindpval001_cons2.txt.gz}
  - {name: brent2023, kind: binding, values: listed, cascades: false, file: source:brent2023_binding_edges.txt}
  - {name: jaspar2024, kind: motif, cascades: false, file: source:JASPAR2024_CORE_fungi.transfac}
  # These also deleted kinases and parts of chromatin, which bind no promoter of their own choice.
  - {name: hu2007, kind: deletion, values: rank, adds_tfs: false, cascades: false, file: source:hu2007_deletion_ranks.txt}
  - {name: reimand2010, kind: deletion, values: effect, adds_tfs: false, cascades: false, file: source:reimand2010_signed_edges.txt}
  - {name: kemmeren2014, kind: deletion, values: listed, adds_tfs: false, cascades: false, file: source:kemmeren2014_edges.txt.gz}
  - {name: tchourine2018, kind: regulation, values: sign, standard: true, cascades: false, file: source:inferelator_gold_standard.tsv}
