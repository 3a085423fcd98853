$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
required: [study, inputs]
properties:
  study:
    type: string
    pattern: "^[A-Za-z0-9][A-Za-z0-9._-]*$"
    description: The folder under results/. Letters, digits, dots, hyphens and underscores.
  seed: {type: integer, minimum: 0, default: 0, description: "Seeds all splits, networks and permutations."}
  mirror: {type: string, default: "", description: A folder to read sources from. Overrides STRESSREG_MIRROR.}
  simulated: {type: boolean, default: false, description: Marks every table and figure as simulated.}
  gpus: {type: integer, enum: [0, 1], default: 1, description: GPUs that a training job asks for. 0 on a cluster without any.}
  run_folds: {type: integer, minimum: 1, default: 1, description: How many folds of each split to run.}
  folds: {type: integer, minimum: 3, maximum: 20, default: 5, description: Folds of the genes and conditions splits.}
  threshold: {type: number, exclusiveMinimum: 0, default: 0.5, description: The log2 ratio from which a value counts as up or down.}
  promoter_length: {type: integer, minimum: 100, maximum: 5000, multipleOf: 2, default: 1000, description: Bases upstream of each gene.}
  splits:
    type: array
    uniqueItems: true
    items: {enum: [cells, genes, conditions]}
    default: [cells, genes, conditions]
    description: The ways of holding out test data.
  models:
    type: array
    uniqueItems: true
    items: {enum: [paper_cnn, cistrans, shuffled, mean, ridge, completion, kmer, geneclass, bdtree]}
    default: [paper_cnn, cistrans, shuffled, mean, ridge, completion, kmer, geneclass, bdtree]
    description: The models to run.
  inputs:
    type: object
    additionalProperties: false
    required: [expression, samples, genome, annotation]
    properties:
      expression: {type: string, minLength: 1, description: The expression table.}
      samples: {type: string, minLength: 1, description: The sample sheet.}
      genome: {type: string, minLength: 1, description: The genome as FASTA.}
      annotation: {type: string, minLength: 1, description: Its genes as GTF or GFF3.}
      platform: {type: string, default: "", description: The platform file of a GEO series matrix.}
      names: {type: string, default: "", description: "SGD_features.tab, or a table with the columns gene, name and aliases."}
      regulators: {type: string, default: "", description: "One regulator a line. By default the TFs of motifs, binding or regulations."}
      motifs: {type: string, default: "", description: "Known motifs as MEME, JASPAR or TRANSFAC."}
      binding: {type: string, default: "", description: "TF binding as p-values, as 0 and 1, or as a list of pairs."}
      regulations: {type: string, default: "", description: Documented regulations as a list of TF and target or as a matrix.}
      interactions: {type: string, default: "", description: Pairs of interacting proteins.}
      claims: {type: string, default: "", description: Published figures to set beside the results.}
  evidence:
    type: array
    default: []
    description: Files that link TFs to genes.
    items:
      type: object
      additionalProperties: false
      required: [file, kind]
      properties:
        file: {type: string, minLength: 1, description: "A list of pairs, a matrix or peaks."}
        kind: {enum: [binding, regulation, deletion], description: What the file shows.}
        name: {type: string, default: "", description: Its name in the results.}
        values: {enum: [auto, p_value, weight, rank, sign, effect, listed], default: auto, description: What its numbers mean.}
        column: {type: [string, integer], default: "", description: The column that holds them.}
        threshold: {type: [number, "null"], default: null, description: From where a pair counts as present.}
        tf: {type: string, default: "", description: The TF of peaks or of a list of genes.}
        cascades: {type: boolean, default: true, description: Whether modules and cascades use it.}
  table:
    type: object
    additionalProperties: false
    default: {}
    properties:
      sheet: {type: [string, integer], default: 1, description: A workbook's sheet by name or number.}
      scale:
        enum: [auto, log_ratio, log10_ratio, ln_ratio, ratio, signed_ratio, log_intensity, intensity, counts, tpm]
        default: auto
        description: What the values are. log_ratio is to base 2.
      genes_in: {enum: [auto, rows, columns], default: auto, description: Which way the table lies.}
      decimal: {enum: [auto, ".", ","], default: auto, description: The decimal mark.}
  training:
    type: object
    additionalProperties: false
    default: {}
    properties:
      threads: {type: integer, minimum: 1, default: 1, description: CPU threads for each job that trains or interprets a network. More than one helps only when cores would otherwise be idle.}
      precision: {enum: [auto, float32, bfloat16], default: auto, description: auto is bfloat16 on hardware that has it.}
      seeds: {type: integer, minimum: 1, default: 2, description: Repeats of each final network for the stability of ranks.}
  paper_cnn:
    type: object
    additionalProperties: false
    default: {}
    properties:
      optimizer: {enum: [muon, adamw, sgd], default: muon, description: sgd is the paper's schedule and dropout and needs many more epochs.}
      objective: {enum: [joint, regression, classification], default: joint, description: Which of the two outputs are trained.}
      epochs: {type: integer, minimum: 1, default: 18, description: Passes over the training cells.}
      learning_rate: {type: number, exclusiveMinimum: 0, default: 0.004, description: The peak rate of muon and adamw.}
      filters: {type: integer, minimum: 1, default: 50, description: Filters in each convolution.}
      units: {type: integer, minimum: 1, default: 512, description: Units in each dense layer.}
  cistrans:
    type: object
    additionalProperties: false
    default: {}
    properties:
      seeded_members: {type: integer, minimum: 0, default: 4, description: Ensemble members whose filters start from known motifs.}
      random_members: {type: integer, minimum: 1, default: 3, description: Members whose filters start at random.}
      filters: {type: integer, minimum: 1, default: 80, description: Filters in each member.}
      programmes: {type: integer, minimum: 1, default: 24, description: Expression programmes that the sequence part predicts.}
      epochs: {type: integer, minimum: 1, default: 14, description: Passes over the genes. The best on held-out genes is kept.}
      patience: {type: integer, minimum: 0, default: 0, description: Stop after this many epochs without gain. 0 runs them all.}
      learning_rate: {type: number, exclusiveMinimum: 0, default: 0.013, description: The peak rate.}
  knockouts:
    type: array
    default: []
    description: Perturbations to simulate in every condition.
    items:
      type: object
      additionalProperties: false
      required: [tfs]
      properties:
        tfs: {type: string, minLength: 1, description: TF names joined by commas.}
        motif:
          type: string
          pattern: "^([ACGTRYKMSWBDHVNacgtrykmswbdhvn]|N\\{\\d{1,2}(,\\d{1,2})?\\})*$"
          default: ""
          description: An IUPAC consensus to mask in place of the library's motifs.
        overexpress: {type: boolean, default: false, description: Raise the level 32-fold and mask nothing.}
  experiments:
    type: array
    default: []
    description: Measured knockouts to score against.
    items:
      type: object
      additionalProperties: false
      required: [name, knockout, wild_type]
      properties:
        name: {type: string, description: The experiment's name in the tables.}
        knockout: {type: string, minLength: 1, description: The deleted TFs joined by commas.}
        wild_type: {type: array, minItems: 1, items: {type: string}, description: Samples with the wild type's response. The final models are not trained on their conditions.}
        mutant: {type: array, items: {type: string}, default: [], description: Samples with the mutant's response.}
        effect: {type: array, items: {type: string}, default: [], description: Or columns that hold mutant minus wild type.}
        file: {type: string, default: "", description: A table of log2 ratios with these columns. By default the study's own samples.}
  scrambles: {type: integer, minimum: 1, default: 19, description: Scrambled motifs in the null of each experiment.}
  panel:
    type: object
    additionalProperties: false
    default: {}
    dependentRequired: {values: [genes, tfs]}
    properties:
      name: {type: string, default: panel, description: The name of a panel of deletions without stress that is scored along with the experiments.}
      values: {type: string, default: "", description: Its log2 ratios as genes x deletions without headers.}
      genes: {type: string, default: "", description: The list that names its rows.}
      tfs: {type: string, default: "", description: The list that names its columns.}
  known_targets:
    type: object
    additionalProperties: false
    default: {}
    dependentRequired: {file: [knockout, conditions]}
    properties:
      knockout: {type: string, default: "", description: TFs whose known targets are compared with other genes.}
      file: {type: string, default: "", description: A table with the targets in its first column.}
      label: {type: string, default: "", description: Only rows with this cell are targets.}
      conditions: {type: array, items: {type: string}, default: [], description: The conditions to compare them in.}
  mutagenesis:
    type: array
    default: []
    description: Promoters to mutate base by base.
    items:
      type: object
      additionalProperties: false
      required: [gene, condition]
      properties:
        gene: {type: string, minLength: 1, description: Any name of the gene.}
        condition: {type: string, minLength: 1, description: A condition of tables/conditions.tsv.}
  cascades:
    type: object
    additionalProperties: false
    default: {}
    properties:
      upstream_per_tf: {type: integer, minimum: 1, maximum: 8, default: 4, description: Upstream TFs kept for each TF. A cascade's TFs share 8.}
      repeats: {type: integer, minimum: 25, default: 100, description: Random 50/25/25 splits for each network.}
      max_delay: {type: integer, minimum: 0, maximum: 10, default: 2, description: The longest delay in time steps. 0 for none.}
      permutations: {type: integer, minimum: 19, default: 199, description: The most permutations behind a delay's p.}
      random_cascades: {type: integer, minimum: 19, default: 199, description: Cascades of random TFs for each gene.}
      random_partners: {type: integer, minimum: 1, default: 5, description: Random partners for each heterodimer.}
      dimers:
        type: array
        default: []
        items: {type: array, minItems: 2, maxItems: 2, uniqueItems: true, items: {type: string}}
        description: Pairs of TF and partner that always run.
      declared:
        type: array
        default: []
        description: Cascades to fit besides those from modules.
        items:
          type: object
          additionalProperties: false
          required: [name, category, genes, regulators]
          properties:
            name: {type: string, description: Its name in the column module.}
            category: {type: string, description: The category to fit it in.}
            genes: {type: array, minItems: 1, uniqueItems: true, items: {type: string}, description: Its target genes.}
            regulators:
              type: object
              minProperties: 1
              additionalProperties: {type: array, minItems: 1, items: {type: string}}
              description: Each TF with the list of its upstream TFs.
      gram:
        type: object
        additionalProperties: false
        default: {}
        properties:
          strict_p: {type: number, exclusiveMinimum: 0, maximum: 1, default: 0.001, description: Binding p for a module's core.}
          relaxed_p: {type: number, exclusiveMinimum: 0, maximum: 1, default: 0.01, description: Binding p for genes that join it.}
          min_genes: {type: integer, minimum: 2, default: 3, description: The smallest core.}
          ball_share: {type: number, exclusiveMinimum: 0, maximum: 0.5, default: 0.05, description: The share of random genes that falls in a module's ball.}
          chance: {type: number, exclusiveMinimum: 0, maximum: 0.5, default: 0.05, description: The share of random gene sets that would pass as a core.}
  figures:
    type: object
    additionalProperties: false
    default: {}
    properties:
      dpi: {type: integer, minimum: 50, maximum: 1200, default: 200, description: Resolution of the PNG files.}
      font_size: {type: number, minimum: 4, maximum: 20, default: 8, description: In points.}
