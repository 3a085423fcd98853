import numpy as np
import pytest

from stressreg.errors import InputError
from stressreg.io.expression import read_expression
from stressreg.io.geo import read_platform

SIGNAL = np.random.default_rng(0).normal(size=60).round(2)


def series(tmp_path, arrays, **fields):
    lines = ["!Series_platform_id\tGPL1", "!Series_platform_id\tGPL2"]
    fields = {"platform_id": ["GPL2"] * len(arrays)} | fields
    lines += ["\t".join([f"!Sample_{name}", *cells]) for name, cells in fields.items()]
    lines += ["!series_matrix_table_begin"]
    lines += ["\t".join(["ID_REF", *(f"GSM{i}" for i in range(len(arrays)))])]
    lines += ["\t".join(map(str, [i, *row])) for i, row in enumerate(np.transpose(arrays))]
    (tmp_path / "GSE1.txt").write_text("\n".join([*lines, "!series_matrix_table_end"]))
    return tmp_path / "GSE1.txt"


def platform(accession, prefix):
    rows = "".join(f'{i}\t"5 prime\t{prefix}{i}\n' for i in range(60))
    table = f"!platform_table_begin\nID\tDescription\tORF\n{rows}!platform_table_end\n"
    return f"^PLATFORM = {accession}\n{table}"


def test_the_samples_own_platform_names_the_genes(tmp_path):
    path, genes = series(tmp_path, [SIGNAL]), [f"right{i}" for i in range(60)]
    (tmp_path / "GPL1.txt").write_text(platform("GPL1", "wrong"))
    (tmp_path / "GPL2.txt").write_text(platform("GPL2", "right"))
    assert list(read_expression(path).values.index) == genes
    with pytest.raises(InputError, match="platform is GPL2"):
        read_expression(path, tmp_path / "GPL1.txt")
    family = platform("GPL1", "wrong") + platform("GPL2", "right")
    (tmp_path / "family.soft").write_text(family + "^SAMPLE = GSM0\nID_REF\tA\tB\n1\t0.1\t0.2\n")
    assert list(read_expression(path, tmp_path / "family.soft").values.index) == genes


def test_an_empty_column_of_a_platform_is_passed_over(tmp_path):
    (tmp_path / "p.annot").write_text("ID\tGene symbol\tPlatform_ORF\n1\tMSN2\t\n2\tA///B\t\n")
    assert read_platform(tmp_path / "p.annot") == {"1": "MSN2"}


@pytest.mark.parametrize("submitted", [-1, 1])
@pytest.mark.parametrize(
    "fields",
    [
        {"source_name_ch1": ["heat rep1", "mock rep2"], "source_name_ch2": ["mock", "heat"]},
        {"source_name_ch1": ["heat"] * 2, "source_name_ch2": ["mock"] * 2, "label_ch1": "53"},
    ],
)
def test_a_dye_swap_is_turned_unless_it_has_been(tmp_path, fields, submitted):
    table = read_expression(series(tmp_path, [SIGNAL, submitted * SIGNAL], **fields))
    np.testing.assert_allclose(table.values.T, [SIGNAL, SIGNAL], atol=1e-6)
    assert ("dye swaps" in " ".join(table.notes)) == (submitted == -1)


def test_the_array_called_a_swap_is_the_one_turned(tmp_path):
    channels = {"source_name_ch1": ["mock", "heat"], "source_name_ch2": ["heat", "mock"]}
    path = series(tmp_path, 2 ** np.array([-SIGNAL, SIGNAL]), title=["swap", "a"], **channels)
    values = read_expression(path, scale="ratio").values
    np.testing.assert_allclose(np.log2(values.T), [SIGNAL, SIGNAL], atol=1e-5)


def test_opposite_responses_are_no_swap(tmp_path):
    channels = {"source_name_ch1": ["heat", "cold"], "source_name_ch2": ["mock", "mock"]}
    table = read_expression(series(tmp_path, [SIGNAL, -SIGNAL], **channels))
    np.testing.assert_allclose(table.values["GSM1"], -SIGNAL, atol=1e-6)


def test_a_dataset_names_its_own_genes(tmp_path):
    (tmp_path / "GDS1.soft").write_text(
        "^DATASET = GDS1\n!dataset_table_begin\nID_REF\tIDENTIFIER\tGSM1\tGI\n"
        "1_at\tMSN2\t-1\t7\n2_at\t--Control\t0\t8\n3_at\tYAP1\t0.5\t9\n!dataset_table_end\n"
    )
    values = read_expression(tmp_path / "GDS1.soft").values
    assert values.to_dict() == {"GSM1": {"MSN2": -1, "YAP1": 0.5}}
