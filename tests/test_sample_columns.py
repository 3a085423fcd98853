import numpy as np
import pandas as pd
import pytest

from stressreg.errors import InputError
from stressreg.io.expression import read_expression
from stressreg.io.matrix import read_matrix
from stressreg.io.text import read_grid

# A label's first character says what the column holds; a `*` after it marks a sample.
TOOLS = {
    "edgeR": ("c*logFC,clogCPM,lF,pPValue,pFDR", "log_ratio"),
    "glmTreat": ("c*logFC,cunshrunk.logFC,clogCPM,pPValue", "log_ratio"),
    "DESeq2": ("lbaseMean,c*log2FoldChange,plfcSE,cstat,ppvalue,ppadj,nwt_1", "log_ratio"),
    "DESeq": ("lbaseMeanA,lbaseMeanB,lfoldChange,c*log2FoldChange,ppval", "log_ratio"),
    "joined": ("c*heat.logFC,cheat.t,pheat.P.Value,c*salt.logFC,csalt.B", "log_ratio"),
    "limma": ("c*logFC,cCI.L,cCI.R,lAveExpr,ct,pP.Value,padj.P.Val,cB", "log_ratio"),
    "limma's F": ("c*heat,c*salt,lAveExpr,lF,pP.Value", "log_ratio"),
    "sleuth": ("ppval,pqval,c*b,pse_b,lmean_obs,pvar_obs,psigma_sq", "ln_ratio"),
    "cuffdiff": ("lvalue_1,lvalue_2,c*log2(fold_change),ctest_stat,pp_value", "log_ratio"),
    "cufflinks": ("nlength,lcoverage,l*a_FPKM,la_conf_lo,la_conf_hi,l*b_FPKM", "tpm"),
    "salmon": ("nLength,lEffectiveLength,lTPM,l*NumReads", "counts"),
    "kallisto": ("nlength,leff_length,l*est_counts,ltpm", "counts"),
    "RSEM": ("llength,leffective_length,l*expected_count,lTPM,lFPKM", "counts"),
    "StringTie": ("sStart,eEnd,lCoverage,lFPKM,l*TPM", "tpm"),
    "featureCounts": ("sStart,eEnd,nLength,n*a.bam,n*b.bam", "counts"),
    "HOMER": ("sstart,eend,nLength,fCopies,n*tags/a reads,n*tags/b reads", "counts"),
    "BioMart": ("sGene start (bp),eGene end (bp),lGene % GC content,c*a,c*b", "log_ratio"),
    "positions": ("sStart Position,eEnd Position,fChromosome,c*a,c*b", "log_ratio"),
    "flags": ("c*a,fa Flag,c*b,fb_flag", "log_ratio"),
    "means": ("c*heat mean,pheat SD,c*salt mean,psalt SD", "log_ratio"),
    "odd names": ("n*WT,n*Hsf1-FLAG_1,n*log,n*stat,n*start,n*end,n*SD,n*5-FC", "counts"),
    "letters": ("c*A,c*B,c*C,pp-value", "log_ratio"),
}


def write(tmp_path, columns):
    rng, n = np.random.default_rng(0), 200
    start = rng.integers(1, 10**6, n)
    make = {
        "c": lambda: rng.normal(size=n),
        "p": lambda: rng.random(n),
        "l": lambda: 2 ** rng.normal(7, 2, n),
        "n": lambda: rng.poisson(2 ** rng.normal(7, 2, n)),
        "f": lambda: rng.integers(0, 3, n),
        "s": lambda: start,
        "e": lambda: start + 900,
    }
    table = {column[1:].lstrip("*"): make[column[0]]() for column in columns.split(",")}
    pd.DataFrame(table, [f"g{i}" for i in range(n)]).to_csv(tmp_path / "t.tsv", sep="\t")
    return tmp_path / "t.tsv"


@pytest.mark.parametrize("tool", TOOLS)
def test_only_samples_are_taken_and_the_rest_is_reported(tmp_path, tool):
    columns, scale = TOOLS[tool]
    table = read_expression(write(tmp_path, columns))
    assert list(table.values) == [c[2:] for c in columns.split(",") if c[1] == "*"]
    assert table.scale == scale
    assert all(c[1:] in " ".join(table.notes) for c in columns.split(",") if c[1] != "*")


def test_the_sheet_decides_the_samples_and_they_the_scale(tmp_path):
    path = write(tmp_path, "clogFC,pFDR,nLength,nwt")
    table = read_expression(path, samples=["length", "wt"])
    assert {"Length", "wt"} <= set(table.values)
    assert table.scale == "counts"
    path = write(tmp_path, "ca,cb,sdistance")
    assert read_expression(path, samples=["a", "b"]).scale == "log_ratio"
    assert read_expression(path, positions=[1, 2]).scale == "log_ratio"


def test_a_table_of_statistics_alone_is_refused(tmp_path):
    with pytest.raises(InputError, match="no fold change"):
        read_expression(write(tmp_path, "ppval,pqval,ltest_stat,lrss,lmean_obs"))


def test_a_plain_matrix_keeps_every_column_of_numbers(tmp_path):
    values = read_matrix(read_grid(write(tmp_path, "pSTAT,pFDR,fFlag"))).values
    assert list(values) == ["STAT", "FDR", "Flag"]
