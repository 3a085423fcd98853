import datetime
import gzip

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.draft import draft_sheet
from stressreg.errors import InputError
from stressreg.io import matrix
from stressreg.io.expression import detect_scale, read_expression

CLEAN = (
    "gene\theat 5\theat 15\tsalt\nYAL1\t-1.25\t0.5\t2\nARG5,6\t0.75\t\t-0.5\nIMP2'\t-3\t1.5\t0.25\n"
)
VALUES = [[-1.25, 0.5, 2], [0.75, np.nan, -0.5], [-3, 1.5, 0.25]]
HEADER, BODY = CLEAN.split("\n", 1)


def with_column(position, *cells):
    rows = [line.split("\t") for line in CLEAN.splitlines()]
    return "\n".join(
        "\t".join([*r[:position], c, *r[position:]]) for r, c in zip(rows, cells, strict=True)
    )


FORMS = {
    "clean": CLEAN.encode(),
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "unicode text": CLEAN.encode("utf-16"),
    "title in cp1252": ("Heat at 37 °C\n\n" + CLEAN).encode("cp1252"),
    "padded title": ("Table S1\t\t\t\n\t\t\t\n" + CLEAN).encode(),
    "comments": ("# made by\tsome\ttool\n" + CLEAN).encode(),
    "csv": CLEAN.replace("ARG5,6", '"ARG5,6"').replace("\t", ",").encode(),
    "decimal commas": CLEAN.replace("\t", ";").replace(".", ",").encode(),
    "error cell": CLEAN.replace("\t\t", "\t#VALUE!\t").encode(),
    "unicode minus": CLEAN.replace("-", "\u2212").encode(),
    "empty rows and columns": CLEAN.replace("\n", "\t\t\n\n").encode(),
    "blank corner": CLEAN.removeprefix("gene").encode(),
    "no corner, as R writes": CLEAN.removeprefix("gene\t").encode(),
    "row numbers": with_column(0, "", "0", "1", "2").encode(),
    "annotation": with_column(2, "description", "a kinase", "", "unknown").encode(),
    "flags": with_column(2, "Flag", "0", "-50", "0").encode(),
    "starts in column B": ("\t" + CLEAN.replace("\n", "\n\t")).encode(),
    "repeated header": (CLEAN + HEADER).encode(),
    "pcl": with_column(1, "NAME\tGWEIGHT", "a\t1", "b\t1", "c\t1")
    .replace("gene", "UID")
    .replace("\nYAL1", "\nEWEIGHT\t\t\t1\t1\t1\nYAL1")
    .encode(),
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(tmp_path, form, packed):
    path = tmp_path / ("table.txt.gz" if packed else "table.txt")
    path.write_bytes(gzip.compress(FORMS[form]) if packed else FORMS[form])
    table = read_expression(path)
    assert list(table.values.index) == ["YAL1", "ARG5,6", "IMP2'"]
    assert list(table.values.columns) == ["heat 5", "heat 15", "salt"]
    np.testing.assert_array_equal(table.values, VALUES)
    assert table.scale == "log_ratio"


def read(tmp_path, text, **options):
    (tmp_path / "table.txt").write_text(text)
    return read_expression(tmp_path / "table.txt", **options)


def test_what_is_left_out_or_renamed_is_noted(tmp_path):
    text = (
        with_column(2, "Flag", "0", "0", "0").replace("salt", "heat 5")
        + "\n\t1\t0\t1\t1\nYAL1\t1\t0\t1\t1"
    )
    table = read(tmp_path, text)
    assert list(table.values.columns) == ["heat 5", "heat 15", "heat 5 #2"]
    notes = " ".join(table.notes)
    assert all(
        words in notes for words in ("Flag", "without a name: 5", "heat 5 #2", "averaged: YAL1")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.75", "0.7x"), r"row 3, column 2 \(heat 5\): '0.7x' is not a number"),
        (BODY, "where the header should be"),
        (CLEAN.replace("0.25\n", "0.25\t7\n"), "row 4, column 5: has a number but no header"),
        (CLEAN.replace("0.25\n", "0.25\t7\t8\n"), "row 4: has more cells than the header"),
        ("gene;a;b\nx;1,234;12\ny;5,678;7\n", "decimal or a whole number"),
        ("", "no table of numbers"),
    ],
)
def test_bad_tables_name_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_the_decimal_mark_can_be_named(tmp_path):
    text = "gene;a;b\nx;1,234;12\ny;5,678;7\n"
    assert read(tmp_path, text, decimal=".").values.loc["x", "a"] == 1234
    assert read(tmp_path, text, decimal=",").values.loc["x", "a"] == pytest.approx(1.234)


def test_times_as_labels(tmp_path):
    for corner in ("", "ORF"):
        table = read(tmp_path, f"Minutes of heat\n{corner}\t5\t15\t30\n{BODY}")
        assert list(table.values.columns) == ["5", "15", "30"]
        np.testing.assert_array_equal(table.values, VALUES)


def test_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(matrix, "MAX_CELLS", 5)
    with pytest.raises(InputError, match="past the limit"):
        read(tmp_path, CLEAN)


def test_workbook_sheets_and_dates(tmp_path):
    book = openpyxl.Workbook()
    for sheet, sign in ((book.active, 1), (book.create_sheet("other"), -1)):
        for row in (
            ["A title"],
            ["gene", 5, 15],
            ["x", sign, -2.5],
            [datetime.date(2020, 10, 1), -1, "#N/A"],
        ):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    first = read_expression(tmp_path / "book.xlsx").values
    assert first.to_dict()["5"] == {"x": 1, "2020-10-01": -1}
    assert read_expression(tmp_path / "book.xlsx", sheet="other").values.loc["x", "5"] == -1
    with pytest.raises(InputError, match="no sheet 'third'"):
        read_expression(tmp_path / "book.xlsx", sheet="third")


def test_series_matrix_with_its_platform(tmp_path):
    (tmp_path / "GPL1.soft").write_text(
        "^PLATFORM = GPL1\n#ID = probe\n!platform_table_begin\nID\tORF\n1\tYAL1\n2\t\n3\tYAL3\n"
    )
    text = '!Series_platform_id\t"GPL1"\n!Sample_title\t"a"\t"b"\n'
    text += '!series_matrix_table_begin\n"ID_REF"\t"GSM1"\t"GSM2"\n'
    table = read(tmp_path, text + "1\t-1\t1\n2\t0\t0\n3\t2\tnull\n!series_matrix_table_end\n")
    assert table.values["GSM1"].to_dict() == {"YAL1": -1, "YAL3": 2}
    assert table.preamble.titles == {"GSM1": "a", "GSM2": "b"}
    assert "left out 1 probes" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("channels", "expected"),
    [
        (
            [("WT", "msn2 knockout", "BY4741 (wild-type)")],
            ["wild type", "msn2 knockout", "wild type"],
        ),
        (
            [("Wild type", "Wild type", "b null"), ("Wild type", "a null", "a null")],
            ["wild type", "a null", "a null vs b null"],
        ),
        ([("MATa his3-1",) * 3], ["wild type"] * 3),
    ],
)
def test_a_series_matrix_gives_its_genotypes_to_the_draft(tmp_path, channels, expected):
    text = '!Sample_title\t"heat"\t"heat"\t"salt"\n'
    for i, names in enumerate(channels, 1):
        text += f"!Sample_characteristics_ch{i}" + '\t"strain: K699"' * 3 + "\n"
        text += f"!Sample_characteristics_ch{i}"
        text += "".join(f'\t"genotype/variation: {name}"' for name in names) + "\n"
    text += "!series_matrix_table_begin\nID_REF\tGSM1\tGSM2\tGSM3\n"
    table = read(tmp_path, text + "a\t-1\t1\t0\nb\t2\t0.5\t-2\n!series_matrix_table_end\n")
    assert draft_sheet(table)["genotype"].tolist() == expected


@given(st.integers(0, 99), st.sampled_from("\t;,"), st.booleans(), st.booleans())
def test_written_tables_read_back(tmp_path_factory, seed, separator, commas, transposed):
    rng = np.random.default_rng(seed)
    values = pd.DataFrame(
        rng.normal(size=(60, 4)).round(3), [f"g{i}" for i in range(60)], list("abcd")
    )
    values = values.mask(rng.random(values.shape) < 0.1)
    text = (values.T if transposed else values).to_csv(
        sep=separator, decimal="," if commas else "."
    )
    pd.testing.assert_frame_equal(
        read(tmp_path_factory.mktemp("t"), text).values, values, check_dtype=False
    )


def test_scales_are_told_apart(tmp_path):
    rng = np.random.default_rng(0)
    changes, levels = rng.normal(size=(500, 4)), 2 ** rng.normal(8, 2, (500, 4))
    tables = {
        "log_ratio": changes,
        "ratio": 2**changes,
        "log_intensity": np.log2(levels),
        "intensity": levels,
        "counts": rng.poisson(levels),
        "tpm": 1e6 * levels / levels.sum(axis=0),
    }
    assert [detect_scale(pd.DataFrame(table)) for table in tables.values()] == list(tables)
    # Log counts per million have negative values too.
    assert detect_scale(pd.DataFrame(np.log2(levels) - 5)) == "log_intensity"
    with pytest.raises(InputError, match="look like counts"):
        read(
            tmp_path,
            pd.DataFrame(tables["counts"]).add_prefix("s").to_csv(index_label="gene"),
            scale="log_ratio",
        )
