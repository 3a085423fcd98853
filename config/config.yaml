# The default study: yeast under stress (Gasch et al. 2000). config/README.md lists every setting.
study: gasch2000
organism: yeast

inputs:
  expression: source:gaschYHS.rda
  samples: config/gasch2000.samples.tsv
  claims: config/gasch2000.claims.yaml

regulons:
  known:
    - {series: heat, tf: HSF1}
    - {series: h2o2, tf: YAP1}
    - {series: menadione, tf: YAP1}
    - {series: dtt1, tf: HAC1}
    - {series: diamide, tf: RPN4}
    - {series: amino_acid, tf: GCN4}
    - {series: nitrogen, tf: GLN3}
    - {series: galactose, tf: GAL4}
    - {series: sorbitol, tf: SKO1}
  # YEASTRACT holds this study's own results on these three.
  overlaps: {yeastract: [MSN2, MSN4, YAP1]}

knockouts:
  - {tfs: "MSN2,MSN4", motif: AGGGG}
  - {tfs: YAP1}
  - {tfs: MSN4, overexpress: true}

experiments:
  - {name: heat, knockout: "MSN2,MSN4", wild_type: [heat_wt_20], mutant: [heat_msn24_20a, heat_msn24_20b]}
  - {name: h2o2, knockout: "MSN2,MSN4", wild_type: [h2o2_wt_20], mutant: [h2o2_msn24_20a, h2o2_msn24_20b]}
  - {name: heat, knockout: YAP1, wild_type: [heat_wt_20], mutant: [heat_yap1_20a, heat_yap1_20b]}
  - {name: h2o2, knockout: YAP1, wild_type: [h2o2_wt_20], mutant: [h2o2_yap1_20a, h2o2_yap1_20b]}
  # In this RNA-seq table, "WT v mutant" is mutant minus wild type.
  - &nacl
    name: nacl
    knockout: MSN2,MSN4
    file: source:DE_yeast_TF_stress.txt.gz
    wild_type: ["logFC: WT NaCl response"]
    effect: ["logFC: WT v msn24 mutant: NaCl response"]
  - {<<: *nacl, knockout: YAP1, effect: ["logFC: WT v yap1 mutant: NaCl response"]}
  - {<<: *nacl, knockout: SKN7, effect: ["logFC: WT v skn7 mutant: NaCl response"]}
  - &ethanol
    name: ethanol
    knockout: MSN2,MSN4
    file: source:DE_yeast_TF_stress.txt.gz
    wild_type: ["logFC: WT EtOH response"]
    effect: ["logFC: WT v msn24 mutant: EtOH response"]
  - {<<: *ethanol, knockout: YAP1, effect: ["logFC: WT v yap1 mutant: EtOH response"]}
  - {<<: *ethanol, knockout: SKN7, effect: ["logFC: WT v skn7 mutant: EtOH response"]}

panel:
  name: kemmeren
  values: source:hk_expression_all.csv
  genes: source:hk_gene_list.csv
  tfs: source:hk_sample_list_all.csv
  genome_wide: source:kemmeren2014_16_tfs.csv
  # The gold standard drew on deletion data.
  overlaps: {kemmeren2014: [], tchourine2018: []}

known_targets:
  knockout: MSN2,MSN4
  file: source:labeled_genes_scer.tsv
  label: MSN2/4
  conditions: [heat 20 min, steady_29C]

mutagenesis:
  - {gene: HSP12, condition: heat 20 min}

cascades:
  dimers: [[BAS1, PHO2], [HIR2, HIR1], [MSN4, MSN2]]
  declared:
    # Lee's data do not show these genes bound by both TFs, so GRAM cannot find this module.
    # The paper's text names the four upstream TFs but not the edges, so all eight are fitted.
    - name: paper figure 1
      category: A
      genes: [YLL006W, YDR043C, YML127W, YFL067W, YLL005C, YLL003W, YJL225C]
      regulators:
        FKH2: [FHL1, FKH1, CAD1, SWI4]
        NDD1: [FHL1, FKH1, CAD1, SWI4]
