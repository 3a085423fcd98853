"""What users wait for: a gene job's fixed cost, a dry run of 10,000 gene jobs, a large table.

With --large, the table has 60,000 genes by 2,000 samples and is also prepared by the workflow.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import yaml

BIN = Path(sys.executable).parent


def timed(label: str, folder: str, *command: object) -> None:
    began = time.perf_counter()
    process = subprocess.Popen(
        [*map(str, command)], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label}: failed")
    print(f"{label}: {time.perf_counter() - began:.2f} s, {usage.ru_maxrss / 2**20:.1f} GB")


def gene_jobs(folder: str) -> None:
    run, work = (
        [BIN / "stressreg", "run", "--demo", "--cores", "2"],
        Path(folder, "results/demo/work/cascades"),
    )
    timed("the demo's cascade branch", folder, *run, "cascades")
    os.environ["STRESSREG_KERNELS"] = str(work / "kernel")
    timed("a gene job's fixed cost", folder, sys.executable, "-m", "stressreg.cascade.gene_fits")
    (work / "jobs.tsv").write_text("job\n" + "".join(f"{i:05d}-gene\t\n" for i in range(10_000)))
    timed("dry run of 10,000 gene jobs", folder, *run, "cascades", "--dry-run")


def table(folder: str, genes: int, samples: int) -> None:
    rng = np.random.default_rng(0)
    words = np.array([f"{value:.3f}" for value in rng.normal(size=9999)] + [""], object)
    with open(f"{folder}/table.tsv", "w") as file:
        print(
            "gene",
            *(f"stress{i // 10}x {10 * (i % 10)} min" for i in range(samples)),
            sep="\t",
            file=file,
        )
        for gene in range(genes):
            file.write(
                f"g{gene}\t" + "\t".join(words[rng.integers(len(words), size=samples)]) + "\n"
            )
    size = f"{genes:,} x {samples:,}"
    timed(f"inspect, {size}", folder, BIN / "stressreg", "inspect", "table.tsv")
    code = "import pandas; pandas.read_csv('table.tsv', sep='\\t', index_col=0)"
    timed(f"pandas.read_csv alone, {size}", folder, sys.executable, "-c", code)


def preparation(folder: str, genes: int) -> None:
    bases = np.random.default_rng(0).choice(list(b"ACGT"), 1100 * genes).astype(np.uint8)
    Path(folder, "genome.fa").write_bytes(b">I\n" + bases.tobytes() + b"\n")
    lines = (
        f'I\tx\tgene\t{1100 * i + 1001}\t{1100 * i + 1090}\t.\t+\t.\tgene_id "g{i}";\n'
        for i in range(genes)
    )
    Path(folder, "genes.gtf").write_text("".join(lines))
    Path(folder, "regulators.txt").write_text("".join(f"g{i}\n" for i in range(1000)))
    files = (
        "--expression=table.tsv",
        "--genome=genome.fa",
        "--annotation=genes.gtf",
        "--regulators=regulators.txt",
    )
    timed("init", folder, BIN / "stressreg", "init", ".", *files)
    results = "results/" + yaml.safe_load(Path(folder, "config.yaml").read_text())["study"]
    targets = (f"{results}/work/splits/genes-0.task.npz", f"{results}/tables/qc_samples.tsv")
    timed(
        "validation, preparation and one split",
        folder,
        BIN / "stressreg",
        "run",
        *targets,
        "--cores",
        "2",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:] == ["--large"]:
            table(scratch, 60_000, 2000)
            preparation(scratch, 60_000)
        else:
            gene_jobs(scratch)
            table(scratch, 6000, 200)
