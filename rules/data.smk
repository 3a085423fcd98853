# From the input files to log ratios, promoters, regulators and splits.


rule fetch:
    """Fetch one public file by its pinned URL, or from the mirror, and check its sha256."""
    output:
        f"{DOWNLOADS}/{{file}}",
    log:
        f"{DOWNLOADS}/logs/{{file}}.log",
    benchmark:
        f"{DOWNLOADS}/logs/{{file}}.tsv"
    wildcard_constraints:
        file="[^/]+",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=200,
        runtime=10,
    params:
        url=lambda wildcards: SOURCES[wildcards.file]["url"],
        sha256=lambda wildcards: SOURCES[wildcards.file]["sha256"],
    script:
        "../workflow/scripts/fetch.py"


rule simulate:
    """Write the simulated study, and the truth that is planted in it."""
    input:
        samples=SHEET,
    output:
        truth=f"{RESULTS}/simulated/truth.json",
        files=[path for path in STUDY.files if path.startswith(f"{RESULTS}/simulated/")],
    log:
        f"{LOGS}/simulate.log",
    benchmark:
        f"{TIMES}/simulate.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(300),
        runtime=grown(5),
    params:
        code=code("simulate"),
        design=STUDY.design,
        seed=config["seed"],
    script:
        "../workflow/scripts/simulate.py"


rule validate:
    """Check the inputs as soon as the first run has fetched them. Later runs do so as they start."""
    input:
        ancient(STUDY.files),
    output:
        VALIDATED,
    log:
        f"{LOGS}/validate.log",
    benchmark:
        f"{TIMES}/validate.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(1000),
        runtime=grown(5),
    script:
        "../workflow/scripts/validate.py"


NAMING = ["annotation", "names"] if "annotation" in INPUTS else ["names", "expression", "platform"]


rule gene_names:
    """Gather each gene's systematic name, standard name and aliases."""
    input:
        **given(*NAMING, "samples"),
        validated=ancient(VALIDATED),
    output:
        names=f"{MODELS}/names.tsv",
    log:
        f"{LOGS}/gene_names.log",
    benchmark:
        f"{TIMES}/gene_names.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("gene_names"),
        content=content(*NAMING),
        table=None if "annotation" in INPUTS else config["table"],
    script:
        "../workflow/scripts/gene_names.py"


rule promoters:
    """Cut each gene's promoter from the genome, on the gene's strand. Without one, all is N."""
    input:
        **given("genome", "annotation"),
        names=rules.gene_names.output.names,
    output:
        promoters=f"{WORK}/promoters.npz",
        notes=f"{WORK}/promoter_notes.tsv",
    log:
        f"{LOGS}/promoters.log",
    benchmark:
        f"{TIMES}/promoters.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("promoters"),
        length=config["promoter_length"],
        content=content("genome", "annotation"),
    script:
        "../workflow/scripts/promoters.py"


rule prepare:
    """Read the sheet's samples as log2 ratios, under systematic gene names."""
    input:
        **given("expression", "platform", "samples"),
        names=rules.gene_names.output.names,
        promoter_notes=rules.promoters.output.notes,
    output:
        arrays=f"{WORK}/arrays.npz",
        against_control=f"{WORK}/against_control.npz",
        measured=f"{WORK}/measured.npz",
        scale=f"{WORK}/scale.txt",
        notes=table("input_notes"),
    log:
        f"{LOGS}/prepare.log",
    benchmark:
        f"{TIMES}/prepare.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("prepare"),
        table=config["table"],
        centre=config["centre"],
        content=content("expression", "platform"),
        design=STUDY.design,
    script:
        "../workflow/scripts/prepare.py"


rule average_replicates:
    """Average the replicates of each wild-type condition."""
    input:
        arrays=rules.prepare.output.against_control,
        samples=SHEET,
    output:
        means=f"{WORK}/wild_type.npz",
        checksum=f"{MODELS}/data.sha256",
        conditions=table("conditions"),
    log:
        f"{LOGS}/average_replicates.log",
    benchmark:
        f"{TIMES}/average_replicates.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("average_replicates"),
    script:
        "../workflow/scripts/average_replicates.py"


rule log_ratios:
    """Write each gene's prepared value in each condition."""
    input:
        arrays=rules.prepare.output.against_control,
        names=rules.gene_names.output.names,
        samples=SHEET,
    output:
        f"{RESULTS}/tables/log_ratios.tsv.gz",
    log:
        f"{LOGS}/log_ratios.log",
    benchmark:
        f"{TIMES}/log_ratios.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("log_ratios"),
    script:
        "../workflow/scripts/log_ratios.py"


rule discretise:
    """Class each value as down, baseline or up."""
    input:
        arrays=rules.prepare.output.arrays,
    output:
        classes=f"{WORK}/classes.npz",
    log:
        f"{LOGS}/discretise.log",
    benchmark:
        f"{TIMES}/discretise.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("discretise"),
        threshold=config["threshold"],
    script:
        "../workflow/scripts/discretise.py"


rule quality:
    """Describe the arrays: missing values, distributions, correlations and replicates."""
    input:
        arrays=rules.prepare.output.arrays,
        against_control=rules.prepare.output.against_control,
        classes=rules.discretise.output.classes,
        samples=SHEET,
    output:
        samples=table("qc_samples"),
        correlations=table("qc_correlations"),
        replicates=table("qc_replicates"),
    log:
        f"{LOGS}/quality.log",
    benchmark:
        f"{TIMES}/quality.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("quality"),
    script:
        "../workflow/scripts/quality.py"


LISTED = [entry for entry in config["evidence"] if entry["kind"] != "motif"]


rule evidence:
    """Read all that links TFs to genes into one table."""
    input:
        **given("annotation"),
        files=files(*(entry["file"] for entry in LISTED)),
        names=rules.gene_names.output.names,
    output:
        f"{WORK}/evidence.npz",
    log:
        f"{LOGS}/evidence.log",
    benchmark:
        f"{TIMES}/evidence.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(1000),
        runtime=grown(5),
    params:
        code=code("evidence"),
        sources=lambda wildcards: LISTED,
        promoter_length=config["promoter_length"],
        content=content("annotation") + STUDY.stamp(*(entry["file"] for entry in LISTED)),
    script:
        "../workflow/scripts/evidence.py"


REGULATOR_SOURCE = list(given("regulators", "motifs"))[:1]


rule regulators:
    """Choose the regulators, and group the other genes by shared promoter sequence."""
    input:
        **given(*REGULATOR_SOURCE),
        evidence=[] if REGULATOR_SOURCE else rules.evidence.output,
        arrays=rules.prepare.output.against_control,
        promoters=rules.promoters.output.promoters,
        names=rules.gene_names.output.names,
    output:
        regulators=f"{WORK}/regulators.tsv",
        genes=table("modelled_genes"),
    log:
        f"{LOGS}/regulators.log",
    benchmark:
        f"{TIMES}/regulators.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(1000),
        runtime=grown(5),
    params:
        code=code("regulators"),
        folds=config["folds"],
        content=content(*REGULATOR_SOURCE),
    script:
        "../workflow/scripts/regulators.py"


rule motif_library:
    """Read the known motifs, and count their sites in every promoter."""
    input:
        **given("motifs"),
        promoters=rules.promoters.output.promoters,
        names=rules.gene_names.output.names,
    output:
        library=f"{MODELS}/motifs.json",
        whole=f"{WORK}/sites_whole.npz",
        near=f"{WORK}/sites_near.npz",
        by_motif=f"{WORK}/sites_by_motif.npz",
    log:
        f"{LOGS}/motif_library.log",
    benchmark:
        f"{TIMES}/motif_library.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("motif_library"),
        content=content("motifs"),
    script:
        "../workflow/scripts/motif_library.py"


offer(rules.prepare, rules.average_replicates, rules.quality)
EXTRAS += rules.log_ratios.output
if SCOPE.models:
    offer(rules.regulators)
