import pandas as pd

from stressreg.draft import draft_sheet
from stressreg.io.expression import Expression


def test_a_sheet_is_drafted_from_labels():
    def draft(labels, scale, *columns):
        return (
            draft_sheet(Expression(pd.DataFrame(columns=labels), scale, []))[list(columns)]
            .to_numpy()
            .tolist()
        )

    labels = ["5 Rep1", "heat 1.5 h rep2", "H2O2_30min"]
    assert draft(labels, "log_ratio", "series", "time", "replicate") == [
        ["stress", 5, "1"],
        ["heat", 90, "2"],
        ["H2O2", 30, ""],
    ]
    labels = ["S1_Mock_Rep1", "S1_NaCl_Rep1", "msn2/4_Mock_Rep1", "msn2/4_NaCl_Rep1"]
    expected = [["wild type", "S1 Mock"]] * 2 + [["msn2/4", "msn2/4 Mock"]] * 2
    assert draft(labels, "counts", "genotype", "reference") == expected
