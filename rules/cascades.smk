# Modules, cascades, and one job for each gene's network.


CASCADES = config["cascades"]
CASCADE_SOURCES = [entry["name"] for entry in config["evidence"] if entry["cascades"]]


rule binding:
    """Read the binding data as p-values of genes x TFs."""
    input:
        evidence=rules.evidence.output[0],
    output:
        f"{WORK}/binding.npz",
    log:
        f"{LOGS}/binding.log",
    benchmark:
        f"{TIMES}/binding.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("binding"),
        sources=CASCADE_SOURCES,
    script:
        "../workflow/scripts/binding.py"


rule gram:
    """Find the modules of one stress category."""
    input:
        means=rules.average_replicates.output.means,
        conditions=rules.average_replicates.output.conditions,
        binding=rules.binding.output[0],
        names=rules.gene_names.output.names,
    output:
        modules=f"{WORK}/modules/{{number}}.tsv",
        counts=f"{WORK}/modules/{{number}}.counts.tsv",
    log:
        f"{LOGS}/gram/{{number}}.log",
    benchmark:
        f"{TIMES}/gram/{{number}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("gram"),
        category=lambda wildcards: SCOPE.categories[int(wildcards.number)],
        settings=CASCADES["gram"],
        seed=config["seed"],
    script:
        "../workflow/scripts/gram.py"


rule modules:
    """Join the categories' modules."""
    input:
        modules=expand(rules.gram.output.modules, number=range(len(SCOPE.categories))),
        counts=expand(rules.gram.output.counts, number=range(len(SCOPE.categories))),
    output:
        modules=table("modules"),
        counts=table("module_counts"),
    log:
        f"{LOGS}/modules.log",
    benchmark:
        f"{TIMES}/modules.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("modules"),
    script:
        "../workflow/scripts/modules.py"


rule upstream:
    """Rank each TF's documented regulators that have a site in its promoter."""
    input:
        evidence=rules.evidence.output[0],
        sites=rules.motif_library.output.whole,
        binding=rules.binding.output[0],
        names=rules.gene_names.output.names,
    output:
        table("upstream"),
    log:
        f"{LOGS}/upstream.log",
    benchmark:
        f"{TIMES}/upstream.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("upstream"),
        sources=CASCADE_SOURCES,
    script:
        "../workflow/scripts/upstream.py"


rule module_tests:
    """Test each whole module's TFs, upstream TFs and delay against random TFs, on activities."""
    input:
        **({"upstream": rules.upstream.output[0]} if SCOPE.cascades else {}),
        modules=rules.modules.output.modules,
        model=rules.fit_regulons.output.model,
        evidence=EVIDENCE,
        means=rules.average_replicates.output.means,
        conditions=rules.average_replicates.output.conditions,
    output:
        table("module_tests"),
    log:
        f"{LOGS}/module_tests.log",
    benchmark:
        f"{TIMES}/module_tests.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(1000),
        runtime=grown(5),
    params:
        code=code("module_tests"),
        upstream_per_tf=CASCADES["upstream_per_tf"],
        max_delay=CASCADES["max_delay"],
        seed=config["seed"],
    script:
        "../workflow/scripts/module_tests.py"


checkpoint plan_cascades:
    """Write one job for each gene of each cascade and candidate heterodimer."""
    input:
        **given("interactions"),
        modules=rules.modules.output.modules,
        upstream=rules.upstream.output[0],
        means=rules.average_replicates.output.means,
        conditions=rules.average_replicates.output.conditions,
        binding=rules.binding.output[0],
        names=rules.gene_names.output.names,
    output:
        jobs=directory(f"{WORK}/cascades/jobs"),
        listing=f"{WORK}/cascades/jobs.tsv",
        pairs=f"{WORK}/cascades/pairs.tsv",
        skipped=table("cascades_skipped"),
    log:
        f"{LOGS}/plan_cascades.log",
    benchmark:
        f"{TIMES}/plan_cascades.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("plan_cascades"),
        categories=SCOPE.categories,
        settings={
            key: CASCADES[key]
            for key in ("upstream_per_tf", "random_partners", "dimers", "declared", "gram")
        },
        seed=config["seed"],
        content=content("interactions"),
    script:
        "../workflow/scripts/plan_cascades.py"


GENE_CODE = code_checksum(module_file("stressreg.cascade.gene_fits"))
GENE_JOB = module_command("stressreg.cascade.gene_fits")


rule compile_kernel:
    """Compile the fitting code once, before the gene jobs load it."""
    output:
        directory(f"{WORK}/cascades/kernel"),
    log:
        f"{LOGS}/compile_kernel.log",
    benchmark:
        f"{TIMES}/compile_kernel.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=600,
        runtime=5,
    params:
        code=GENE_CODE,
        command=GENE_JOB,
    shell:
        "STRESSREG_KERNELS={output:q} {params.command} 2>{log:q}"


rule fit_gene:
    """Fit one gene's cascade network, with its controls and delays or its partners."""
    input:
        jobs=rules.plan_cascades.output.jobs,
        kernel=rules.compile_kernel.output[0],
    output:
        f"{WORK}/cascades/fits/{{job}}.json",
    log:
        f"{LOGS}/fit_gene/{{job}}.log",
    benchmark:
        f"{TIMES}/fit_gene/{{job}}.tsv"
    wildcard_constraints:
        job=r"\d+-\w*",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
        runtime=grown(1),
    params:
        code=GENE_CODE,
        command=GENE_JOB,
        effort=[
            CASCADES[key] for key in ("repeats", "max_delay", "permutations", "random_cascades")
        ],
    shell:
        # Not a script, whose start would cost more than most genes' fits.
        "STRESSREG_KERNELS={input.kernel:q} {params.command} "
        "{input.jobs:q}/{wildcards.job}.json {output:q} {params.effort} 2>{log:q}"


rule cascade_tables:
    """Gather the gene jobs into tables, and the cascades into a graph for Cytoscape."""
    input:
        fits=gene_fits,
        pairs=rules.plan_cascades.output.pairs,
        names=rules.gene_names.output.names,
    output:
        cascades=table("cascades"),
        delays=table("delays"),
        near_best=table("delays_near_best"),
        dimers=table("dimers"),
        pairs=table("dimer_pairs"),
        edges=table("cascade_edges"),
        graph=f"{RESULTS}/cascades.graphml",
    log:
        f"{LOGS}/cascade_tables.log",
    benchmark:
        f"{TIMES}/cascade_tables.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("cascade_tables"),
    script:
        "../workflow/scripts/cascade_tables.py"


rule agreement:
    """For each cascade gene, say whether the network's attributions support its TFs."""
    input:
        edges=rules.cascade_tables.output.edges,
        trans=rules.regulator_ranking.output.matrix,
        cis=rules.screen.output.cis,
        names=rules.gene_names.output.names,
    output:
        table("agreement"),
    log:
        f"{LOGS}/agreement.log",
    benchmark:
        f"{TIMES}/agreement.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=grown(500),
        runtime=grown(5),
    params:
        code=code("agreement"),
        seed=config["seed"],
    script:
        "../workflow/scripts/agreement.py"


if SCOPE.categories:
    offer(rules.modules)
    if SCOPE.regulons:
        offer(rules.module_tests)
if SCOPE.cascades:
    offer(rules.upstream, rules.plan_cascades, rules.cascade_tables)
    EXTRAS.append(rules.cascade_tables.output.graph)
    if SCOPE.networks:
        offer(rules.agreement)


rule cascades:
    """The cascade branch alone."""
    input:
        cascade_branch,
