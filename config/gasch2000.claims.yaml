# What the two papers report, and where to find the same quantity in this run's tables.
- claim: "Liu: test r of the network"
  published: 0.845
  table: accuracy
  where: {split: cells, model: paper_cnn}
  column: pearson
  note: "Regulator rows are not scored here."
- claim: "Liu: test accuracy of the network"
  published: 0.795
  table: accuracy
  where: {split: cells, model: paper_cnn}
  column: accuracy
- claim: "Liu: accuracy of GeneClass"
  published: 0.609
  table: accuracy
  where: {split: cells, model: geneclass}
  column: accuracy
  note: "The published figure is from 1,411 genes with half the values at baseline."
- claim: "Liu: accuracy of BDTree"
  published: 0.629
  table: accuracy
  where: {split: cells, model: bdtree}
  column: accuracy
  note: "The published figure is from 1,411 genes with half the values at baseline."
- claim: "Liu: test r of ridge regression without sequence"
  published: not reported
  table: accuracy
  where: {split: cells, model: ridge}
  column: pearson
  note: "A split by single values lets a model recognise genes."
- claim: "Liu: test r of the network on unseen genes"
  published: not reported
  table: accuracy
  where: {split: genes, model: paper_cnn}
  column: pearson
- claim: "Liu: DOT6, RPN4, SFP1 and STB3 motifs learned by paper_cnn"
  published: 4
  table: motifs
  where: {model: paper_cnn, match: [DOT6, RPN4, SFP1, STB3], passes: true}
  column: match
  statistic: distinct
  note: "Filters from random initialisation only, and matches that beat untrained filters."
- claim: "Liu: DOT6, RPN4, SFP1 and STB3 motifs learned by cistrans"
  published: 4
  table: motifs
  where: {model: cistrans, match: [DOT6, RPN4, SFP1, STB3], passes: true}
  column: match
  statistic: distinct
  note: "Filters from random initialisation only, and matches that beat untrained filters."
- claim: "Liu: regulators of Table 2 in the top ten of paper_cnn"
  published: 10
  table: regulators
  where: {model: paper_cnn, name: [USV1, DAL80, XBP1, PPT1, LSG1, CIN5, YVH1, TPK1, GAC1, MSN4], signed_rank: {at_most: 10}}
  column: name
  statistic: distinct
  note: "Gradient times input, summed with its sign as in the paper."
- claim: "Liu: regulators of Table 2 in the top ten of cistrans"
  published: 10
  table: regulators
  where: {model: cistrans, name: [USV1, DAL80, XBP1, PPT1, LSG1, CIN5, YVH1, TPK1, GAC1, MSN4], signed_rank: {at_most: 10}}
  column: name
  statistic: distinct
  note: "Gradient times input, summed with its sign as in the paper."
- claim: "Liu: rank of USV1"
  published: 1
  table: regulators
  where: {model: paper_cnn, name: USV1}
  column: signed_rank
- claim: "Liu: rank of DAL80"
  published: 2
  table: regulators
  where: {model: paper_cnn, name: DAL80}
  column: signed_rank
- claim: "Liu: rank of XBP1"
  published: 3
  table: regulators
  where: {model: paper_cnn, name: XBP1}
  column: signed_rank
- claim: "Liu: rank of PPT1"
  published: 4
  table: regulators
  where: {model: paper_cnn, name: PPT1}
  column: signed_rank
- claim: "Liu: rank of LSG1"
  published: 5
  table: regulators
  where: {model: paper_cnn, name: LSG1}
  column: signed_rank
- claim: "Liu: rank of CIN5"
  published: 6
  table: regulators
  where: {model: paper_cnn, name: CIN5}
  column: signed_rank
- claim: "Liu: rank of YVH1"
  published: 7
  table: regulators
  where: {model: paper_cnn, name: YVH1}
  column: signed_rank
- claim: "Liu: rank of TPK1"
  published: 8
  table: regulators
  where: {model: paper_cnn, name: TPK1}
  column: signed_rank
- claim: "Liu: rank of GAC1"
  published: 9
  table: regulators
  where: {model: paper_cnn, name: GAC1}
  column: signed_rank
- claim: "Liu: rank of MSN4"
  published: 10
  table: regulators
  where: {model: paper_cnn, name: MSN4}
  column: signed_rank
- claim: "Liu: MSN2/4 knockout, Spearman by the paper's statistic"
  published: 0.486
  table: published_statistic
  where: {experiment: heat, knockout: "MSN2,MSN4", model: paper_cnn}
  column: confounded
  note: "Both sides subtract the measured wild type, which correlates them."
- claim: "Liu: the same statistic for a model that predicts zero"
  published: not reported
  table: published_statistic
  where: {experiment: heat, knockout: "MSN2,MSN4", model: paper_cnn}
  column: zero_predictor
- claim: "Liu: MSN2/4 knockout, unconfounded Spearman"
  published: not reported
  table: knockouts
  where: {experiment: heat, knockout: "MSN2,MSN4", model: paper_cnn}
  column: spearman
- claim: "Manioudaki: modules in category A"
  published: 87 to 100
  table: modules
  where: {category: A}
  column: module
  statistic: distinct
- claim: "Manioudaki: modules in category B"
  published: 87 to 100
  table: modules
  where: {category: B}
  column: module
  statistic: distinct
- claim: "Manioudaki: modules in category C"
  published: 87 to 100
  table: modules
  where: {category: C}
  column: module
  statistic: distinct
- claim: "Manioudaki: modules with two or more TFs"
  published: 69
  table: modules
  where: {tfs: {above: 1}}
  column: module
  statistic: distinct
- claim: "Manioudaki: modules that give a cascade"
  published: 18
  table: cascades
  column: module
  statistic: distinct
  note: "Upstream TFs are capped here, where the paper dropped the module. Includes its Figure 1."
- claim: "Manioudaki: share of synchronous cascades with CC above 0.7"
  published: 0.157 (11 of 70)
  table: cascades
  column: cc
  statistic: share
  above: 0.7
- claim: "Manioudaki: share of delayed cascades with CC above 0.7, delays chosen on the test samples"
  published: 0.882 (30 of 34)
  table: delays
  column: cc_selected
  statistic: share
  above: 0.7
- claim: "Manioudaki: the same with delays chosen without the test samples"
  published: not reported
  table: delays
  column: cc_nested
  statistic: share
  above: 0.7
- claim: "Manioudaki: share of cascades that delays improve, chosen without the test samples"
  published: 0.882 (30 of 34)
  table: delays
  column: gain
  statistic: share
  above: 0
  note: "The paper uses 30 of 34 for this claim and for the one on CC above 0.7."
- claim: "Manioudaki: mean CC of the Figure 1 cascade"
  published: not reported
  table: cascades
  where: {module: paper figure 1}
  column: cc
  note: "Declared in the config, as GRAM cannot find this module in Lee's data."
- claim: "Manioudaki: share with CC above 0.7, BAS1 alone, category A"
  published: 0.24
  table: dimers
  where: {category: A, tf_name: BAS1, partner_name: PHO2}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, BAS1-PHO2, category A"
  published: 0.41
  table: dimers
  where: {category: A, tf_name: BAS1, partner_name: PHO2}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, BAS1 alone, category B"
  published: 0
  table: dimers
  where: {category: B, tf_name: BAS1, partner_name: PHO2}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, BAS1-PHO2, category B"
  published: 0.32
  table: dimers
  where: {category: B, tf_name: BAS1, partner_name: PHO2}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, BAS1 alone, category C"
  published: 0
  table: dimers
  where: {category: C, tf_name: BAS1, partner_name: PHO2}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, BAS1-PHO2, category C"
  published: 0.08
  table: dimers
  where: {category: C, tf_name: BAS1, partner_name: PHO2}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, HIR2 alone, category A"
  published: 0.78
  table: dimers
  where: {category: A, tf_name: HIR2, partner_name: HIR1}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, HIR2-HIR1, category A"
  published: 0.89
  table: dimers
  where: {category: A, tf_name: HIR2, partner_name: HIR1}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, HIR2 alone, category B"
  published: 0
  table: dimers
  where: {category: B, tf_name: HIR2, partner_name: HIR1}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, HIR2-HIR1, category B"
  published: 0.09
  table: dimers
  where: {category: B, tf_name: HIR2, partner_name: HIR1}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, HIR2 alone, category C"
  published: 0
  table: dimers
  where: {category: C, tf_name: HIR2, partner_name: HIR1}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, HIR2-HIR1, category C"
  published: 0
  table: dimers
  where: {category: C, tf_name: HIR2, partner_name: HIR1}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, MSN4 alone, category A"
  published: above 0
  table: dimers
  where: {category: A, tf_name: MSN4, partner_name: MSN2}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, MSN4-MSN2, category A"
  published: over half
  table: dimers
  where: {category: A, tf_name: MSN4, partner_name: MSN2}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, MSN4 alone, category B"
  published: 0
  table: dimers
  where: {category: B, tf_name: MSN4, partner_name: MSN2}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, MSN4-MSN2, category B"
  published: not given
  table: dimers
  where: {category: B, tf_name: MSN4, partner_name: MSN2}
  column: cc_dimer
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, MSN4 alone, category C"
  published: 0
  table: dimers
  where: {category: C, tf_name: MSN4, partner_name: MSN2}
  column: cc_single
  statistic: share
  above: 0.7
- claim: "Manioudaki: share with CC above 0.7, MSN4-MSN2, category C"
  published: not given
  table: dimers
  where: {category: C, tf_name: MSN4, partner_name: MSN2}
  column: cc_dimer
  statistic: share
  above: 0.7
