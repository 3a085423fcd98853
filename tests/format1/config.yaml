# A config of format 1, with every key.
study: gasch2000
seed: 0
mirror: ''
simulated: false
gpus: 1
run_folds: 1
folds: 5
threshold: 0.5
promoter_length: 1000
splits: [cells, genes, conditions]
models: [paper_cnn, cistrans, shuffled, mean, ridge, completion, kmer, geneclass, bdtree]
inputs: {expression: 'source:gaschYHS.rda', samples: config/gasch2000.samples.tsv, genome: 'source:Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz',
  annotation: 'source:Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz', platform: '', names: 'source:SGD_features.tab',
  regulators: 'source:regulators_472.txt', motifs: 'source:yeastract_20150629.tf', binding: 'source:lee2002_TFmat.rda',
  regulations: 'source:yeastract_2013927_two_column.tsv', interactions: 'source:chasman2014_ppi.tab',
  claims: config/gasch2000.claims.yaml}
table: {sheet: 1, scale: auto, genes_in: auto, decimal: auto}
training: {threads: 1, precision: auto, seeds: 2}
paper_cnn: {optimizer: muon, objective: joint, epochs: 18, learning_rate: 0.004, filters: 50, units: 512}
cistrans: {seeded_members: 4, random_members: 3, filters: 80, programmes: 24, epochs: 14, patience: 0,
  learning_rate: 0.013}
knockouts:
- {tfs: 'MSN2,MSN4', motif: AGGGG, overexpress: false}
- {tfs: YAP1, motif: '', overexpress: false}
- {tfs: MSN4, motif: '', overexpress: true}
experiments:
- name: heat
  knockout: MSN2,MSN4
  wild_type: [heat_wt_20]
  mutant: [heat_msn24_20a, heat_msn24_20b]
  effect: []
  file: ''
scrambles: 19
panel: {name: kemmeren, values: 'source:hk_expression_all.csv', genes: 'source:hk_gene_list.csv', tfs: 'source:hk_sample_list_all.csv'}
known_targets:
  knockout: MSN2,MSN4
  file: source:labeled_genes_scer.tsv
  label: MSN2/4
  conditions: [heat 20 min, steady_29C]
mutagenesis:
- {gene: HSP12, condition: heat 20 min}
cascades:
  upstream_per_tf: 4
  repeats: 100
  max_delay: 2
  permutations: 199
  random_cascades: 199
  random_partners: 5
  dimers:
  - [BAS1, PHO2]
  - [HIR2, HIR1]
  - [MSN4, MSN2]
  declared:
  - name: paper figure 1
    category: A
    genes: [YLL006W, YDR043C]
    regulators:
      FKH2: [FHL1, FKH1, CAD1, SWI4]
      NDD1: [FHL1, FKH1, CAD1, SWI4]
  gram: {strict_p: 0.001, relaxed_p: 0.01, min_genes: 3, ball_share: 0.05, chance: 0.05}
figures: {dpi: 200, font_size: 8}
