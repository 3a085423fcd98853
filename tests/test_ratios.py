import numpy as np
import pandas as pd
import pytest

from stressreg.data import ratios
from stressreg.errors import InputError
from stressreg.io.samples import read_samples


def sheet_of(tmp_path, rows):
    (tmp_path / "sheet.csv").write_text("sample,series,time,reference\n" + "\n".join(rows))
    return read_samples(tmp_path / "sheet.csv")


def test_pooled_series_are_zeroed_before_replicates_are_averaged(tmp_path):
    sheet = sheet_of(tmp_path, ["a,s,5,", "z1,s,0,z1|z2", "z2,s,0,z1|z2", "b,s,5,z1|z2"])
    arrays = pd.DataFrame(
        [[1, 4, 6, 8], [np.nan, 1, np.nan, 3], [np.nan, np.nan, np.nan, 3]], columns=sheet.index
    )
    means = ratios.average_replicates(ratios.against_control(arrays, sheet, "log_ratio"), sheet)
    np.testing.assert_array_equal(means, [[2], [2], [np.nan]])


def test_counts_become_ratios_whatever_the_depth(tmp_path):
    counts = np.random.default_rng(0).uniform(2000, 9000, 200)
    table = pd.DataFrame({"mock": counts, "salt": 3 * counts * np.r_[[8] * 10, [1] * 190]})
    arrays = ratios.log_ratios(table, sheet_of(tmp_path, ["mock,m,,", "salt,s,,m"]), "counts")
    assert list(arrays) == ["salt"]
    np.testing.assert_allclose(arrays["salt"], np.r_[[3] * 10, [0] * 190], atol=0.01)
    with pytest.raises(InputError, match="rows 2, 3, column reference"):
        ratios.check_references(sheet_of(tmp_path, ["mock,m,,", "salt,s,,"]), "counts", "sheet")


def test_exactly_the_threshold_counts_as_changed():
    classes = ratios.discretise(np.float32([-0.5, -0.49, np.nan, 0.7 - 0.2, 3]), 0.5)
    np.testing.assert_array_equal(classes, [-1, 0, np.nan, 1, 1])
