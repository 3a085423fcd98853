import bz2
import datetime
import gzip
import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.errors import InputError
from stressreg.io import matrix
from stressreg.io import text as text_files
from stressreg.io.expression import read_expression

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
def test_a_series_matrix_gives_its_genotypes(tmp_path, channels, expected):
    text = '!Sample_title\t"heat"\t"heat"\t"salt"\n'
    for i, names in enumerate(channels, 1):
        text += f"!Sample_characteristics_ch{i}" + '\t"strain: K699"' * 3 + "\n"
        text += f"!Sample_characteristics_ch{i}"
        text += "".join(f'\t"genotype/variation: {name}"' for name in names) + "\n"
    text += "!series_matrix_table_begin\nID_REF\tGSM1\tGSM2\tGSM3\n"
    table = read(tmp_path, text + "a\t-1\t1\t0\nb\t2\t0.5\t-2\n!series_matrix_table_end\n")
    assert [table.preamble.genotypes.get(name, "wild type") for name in table.values] == expected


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


@pytest.mark.parametrize("word", ["nan", "NAN", "Nan", "naN", "-nan", "N/a"])
def test_nan_is_missing_in_any_spelling(tmp_path, word):
    table = read(tmp_path, CLEAN.replace("\t\t", f"\t{word}\t"))
    np.testing.assert_array_equal(table.values, VALUES)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"\x89HDF\r\n\x1a\n\0\0", "HDF5"),
        (b"%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 1 5\n", "Matrix Market"),
        (bz2.compress(CLEAN.encode()), "compressed"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"!series_matrix_table_begin\nID_REF\tGSM1\n!series_matrix_table_end\n", "supplementary"),
        (b"gene,sample,value\na,x,1\na,y,-1\nb,x,0.5\nb,y,2\n", "long table"),
        (b"time,gene,value\n5,a,1\n15,a,-1\n5,b,0.5\n15,b,2\n", "long table"),
    ],
)
def test_a_format_that_is_not_read_is_named(tmp_path, content, name):
    (tmp_path / "table").write_bytes(content)
    with pytest.raises(InputError, match=name):
        read_expression(tmp_path / "table")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("UNIQID\tNAME\tGWEIGHT\tGORDER", "g{0}\tkinase {0}\t1\t{0}"),
        ("UID\tNAME\tSIZE\tGWEIGHT", "g{0}\tx{0}\t{0}\t1"),
        ("GID\tCLID\tNAME\tGWEIGHT", "GENE{0}X\tg{0}\tx{0}\t1"),
    ],
)
def test_position_decides_in_pcl_and_cdt(tmp_path, header, row):
    lines = [f"{header}\ta\tb", "AID\t\t\t\tARRY0X\tARRY1X", "EWEIGHT\t\t\t\t1\t1"]
    lines += [row.format(i) + "\t0.5\t-1" for i in range(5)]
    values = read(tmp_path, "\n".join(lines)).values
    assert values.T.to_dict() == {f"g{i}": {"a": 0.5, "b": -1} for i in range(5)}


def test_genes_and_listed_samples_decide_which_way_a_table_lies(tmp_path):
    genes, samples = [f"TF{i}" for i in range(40)], [f"s{i}" for i in range(45)]
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 45)), genes, samples)
    for table in (values, values.T):
        for known in ({"is_gene": genes.__contains__}, {"samples": samples[:2]}):
            assert list(read(tmp_path, table.to_csv(), **known).values.index) == genes
    with pytest.raises(InputError, match="genes-in"):
        read(tmp_path, values.to_csv())
    assert list(read(tmp_path, values.to_csv(), genes_in="rows").values.index) == genes
    deletions = values.iloc[:, :5].set_axis(genes[:5], axis=1)
    for table in (deletions, deletions.T):
        assert len(read(tmp_path, table.to_csv(), is_gene=genes.__contains__).values) == 40


def test_exactly_the_most_samples_pass(tmp_path, monkeypatch):
    monkeypatch.setattr(matrix, "MAX_SHORT_SIDE", 5)
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 6))).add_prefix("s")
    values.index = [f"g{i}" for i in range(20)]
    assert read(tmp_path, values.iloc[:, :5].assign(Length=900).to_csv()).values.shape == (20, 5)
    with pytest.raises(InputError, match="past the limit"):
        read(tmp_path, values.to_csv())


@pytest.mark.parametrize("limit", ["bytes", "rows"])
def test_an_oversized_file_is_refused_without_being_held(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(text_files, "_BLOCK", 2**12)
    monkeypatch.setattr(text_files, "_LARGE", 2**14)
    if limit == "bytes":
        monkeypatch.setattr(text_files, "MAX_BYTES", 2**22)
    path = tmp_path / "table.tsv.gz"
    path.write_bytes(gzip.compress(b"gene\ta\tb\n" + b"gene1\t0.125\t-1.5\n" * 600_000))
    tracemalloc.start()
    with pytest.raises(InputError, match="the limit"):
        read_expression(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**21


def test_featurecounts_with_several_exons(file):
    rows = [
        f"g{i}\tchr1\t{'5;70' if i % 9 == 0 else 5}\t90\t+\t86\t{i * 37}\t{i * 41}"
        for i in range(40)
    ]
    table = read_expression(
        file("\n".join(["Geneid\tChr\tStart\tEnd\tStrand\tLength\ta\tb", *rows]))
    )
    assert (list(table.values), table.scale) == (["a", "b"], "counts")


@pytest.mark.parametrize("header", [",heat", '"heat"'])
def test_one_sample_under_a_blank_corner(file, header):
    table = read_expression(file(f"{header}\ng1,-2.5\ng2,1\ng3,0.5\n"), scale="log_ratio")
    assert table.values.to_dict() == {"heat": {"g1": -2.5, "g2": 1, "g3": 0.5}}
