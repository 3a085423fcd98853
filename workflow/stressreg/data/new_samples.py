"""From a user's table of new samples to log2 ratios under a study's systematic names."""

import logging
from collections.abc import Callable, Collection, Sequence

import numpy as np
import pandas as pd

from stressreg.data import ratios
from stressreg.data.names import GeneNames
from stressreg.errors import InputError, some
from stressreg.io.expression import Expression
from stressreg.io.layout import genes_in_columns
from stressreg.io.matrix import Matrix
from stressreg.io.scales import checked_scale
from stressreg.terms import LEVEL_SCALES

log = logging.getLogger(__name__)

GeneTest = Callable[[str], bool]

MAX_LOG2 = 30
"""A billion-fold change, which is beyond the range of any array or sequencing run."""
_MARKS = (-999, -9999)
"""What programs write for a gap. Among levels it would pass for a gene that is switched off."""


def gene_test(names: GeneNames, modelled: Collection[str]) -> GeneTest:
    """Whether a label names one of the study's genes. A `modelled` one may lack an annotation."""
    genes = set(modelled)
    return lambda label: label in genes or names.knows(label)


def as_expression(table: pd.DataFrame | Expression, scale: str, is_gene: GeneTest) -> Expression:
    """A DataFrame is genes x samples or the reverse, and `scale` says what it holds."""
    if isinstance(table, Expression):
        return table
    frame = table.rename(index=str, columns=str)
    if frame.empty:
        raise InputError("the table is empty")
    if genes_in_columns(Matrix(frame, "gene", []), (), is_gene, "the table"):
        log.info("took the columns for genes")
        frame = frame.T
    if repeated := list(frame.columns[frame.columns.duplicated()]):
        raise InputError(f"the table has several samples named {some(repeated)}")
    try:
        values = frame.astype(np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"the table must hold only numbers, with the genes' names as its index ({error})"
        ) from None
    source = "detected" if scale == "auto" else "declared"
    return Expression(values, checked_scale(values, scale, "the table"), [], scale_source=source)


def new_ratios(
    expression: Expression,
    names: GeneNames,
    is_gene: GeneTest,
    reference: Sequence[str],
    centre: bool | None = None,
) -> pd.DataFrame:
    """Genes x samples, against the mean of the `reference` samples, which are left out.

    With `centre` it is against the mean of all. That is None where the command does not offer it.
    """
    log.info("%s", expression.describe())
    reference = [reference] if isinstance(reference, str) else list(map(str, reference))
    _check_baseline(expression, reference, centre)
    if expression.scale != "log_ratio":
        marked = np.isin(expression.values.to_numpy(), _MARKS)
        _refuse(expression.values, marked, "values", str)
    values = names.resolve_rows(expression.values, "expression table").values
    log.info("knew %d of %d genes by name", sum(map(is_gene, values.index)), len(values))
    values = ratios.to_log2(values, expression.scale)
    if centre:
        log.info("compared each gene with its mean over all samples")
        return values.sub(values.mean(axis=1), axis=0)
    if reference:
        log.info("compared each gene with its mean in %s", some(reference))
        return values.sub(values[reference].mean(axis=1), axis=0).drop(columns=reference)
    return values


def check_ratios(values: pd.DataFrame, what: str, names: GeneNames) -> None:
    """Refuses genes x samples that hold a value which no log2 ratio takes."""
    limit = f"A log2 ratio lies between -{MAX_LOG2} and {MAX_LOG2}. "
    _refuse(values, np.abs(values.to_numpy()) > MAX_LOG2, what, names.label, limit)


def _refuse(
    values: pd.DataFrame, wrong: np.ndarray, what: str, label: Callable[[str], str], why: str = ""
) -> None:
    if wrong.any():
        cells = [
            f"{values.iat[i, j]:g} for {label(values.index[i])} in {values.columns[j]}"
            for i, j in np.argwhere(wrong)[:3]
        ]
        more = f" and {wrong.sum() - 3} more" if wrong.sum() > 3 else ""
        raise InputError(
            f"impossible {what}: {some(cells)}{more}. {why}If such a number marks a missing "
            "value, leave its cell empty; else give the table's true scale with --scale"
        )


def _check_baseline(expression: Expression, reference: list[str], centre: bool | None) -> None:
    samples = expression.values.columns
    if absent := [name for name in reference if name not in samples]:
        raise InputError(f"the reference {some(absent)} is not among {some(samples)}")
    if centre and reference:
        raise InputError("give --reference or --centre, not both")
    if centre and len(samples) < 2:
        raise InputError("--centre compares samples with their mean, so it needs two or more")
    if expression.scale in LEVEL_SCALES and not reference and not centre:
        offer = "" if centre is None else ". If none is unstressed, --centre takes each gene's mean"
        raise InputError(
            f"the table holds {expression.scale}, not log ratios. Name its unstressed samples "
            f"with --reference, or the true scale with --scale{offer}"
        )
    if set(reference) == set(samples):
        raise InputError("--reference names every sample, which leaves none to compare with it")
