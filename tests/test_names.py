import pandas as pd
import pytest

from stressreg.data.names import GeneNames
from stressreg.errors import InputError
from stressreg.io.genome import read_annotation

NAMES = GeneNames(
    pd.DataFrame(
        [
            ("Y1", "TFA1", "OLD1|TFB1"),
            ("Y2", "TFB1", "BOTH"),
            ("Y3-A", "ARG5,6", "BOTH"),
            ("Y4", "OCT1", ""),
        ],
        columns=["gene", "name", "aliases"],
    )
)


def test_names_resolve_in_order_of_authority():
    found = [
        NAMES.find(name) for name in ("y1", "tfb1", "Old1", "Tfa1p", "X9(Tfb1)", "Y3A", "BOTH")
    ]
    assert found == ["Y1", "Y2", "Y1", "Y1", "Y2", "Y3-A", None]


@pytest.mark.parametrize("date", ["1-Oct", "Oct-01", "2021-10-01", "01.10.2021"])
def test_rows_are_renamed_averaged_and_undated(date):
    values = pd.DataFrame({"a": [1.0, 3, 5, 7, 9]}, ["Y1", "tfa1", "OLD1", date, "spike"])
    resolved = NAMES.resolve_rows(values, "table")
    assert resolved.values["a"].to_dict() == {"Y1": 2, "OLD1": 5, "Y4": 7, "spike": 9}
    assert set(resolved.report["name"]) == {"Y1", "OLD1", date, "spike"}
    with pytest.raises(InputError, match="into dates: 2-Sep"):
        NAMES.resolve_rows(values.rename({"spike": "2-Sep"}), "table")


@pytest.mark.parametrize(
    "lines",
    [
        ['gene\t5\t30\t.\t-\t.\tgene_id "Y1"; gene_name "ARG5,6";'],
        [
            f'exon\t{span}\t.\t-\t.\tgene_id "Y1"; gene_name "ARG5,6";'
            for span in ("20\t30", "5\t9")
        ],
        [
            "gene\t5\t30\t.\t-\t.\tID=gene:Y1;Name=ARG5%2C6",
            "mRNA\t5\t30\t.\t-\t.\tID=t;Parent=gene:Y1",
        ],
    ],
)
def test_annotations(file, lines):
    genes = read_annotation(file("##header\n" + "".join(f"I\tx\t{line}\n" for line in lines)))
    assert genes.reset_index().to_numpy().tolist() == [["Y1", "I", 5, 30, "-", "ARG5,6", ""]]
