"""The gene names of a study, from whichever of its files give them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from stressreg.data.names import GeneNames, names_from
from stressreg.data.preparation import read_samples_of
from stressreg.io.genome import read_names


def study_names(
    annotation: pd.DataFrame | None,
    files: Mapping[str, str],
    table: Mapping[str, Any],
    sheet: pd.DataFrame,
) -> GeneNames:
    """Without an annotation, each row of the expression table that `names` lacks is a gene."""
    if annotation is not None:
        return names_from(annotation, files.get("names"))
    listed = GeneNames.combine(read_names(files["names"])) if "names" in files else None
    is_gene = listed.knows if listed else None
    rows = read_samples_of(files["expression"], files.get("platform"), table, sheet, is_gene)
    new = GeneNames.of_rows(row for row in rows.values.index if not (is_gene and is_gene(row)))
    return GeneNames(pd.concat([listed.table, new.table])) if listed else new
