import hashlib
import http.server
import threading
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.data.names import GeneNames
from stressreg.data.relations import load_binding, load_regulations
from stressreg.errors import InputError
from stressreg.io.genome import read_annotation
from stressreg.io.motifs import read_motifs, spellings, write_meme
from stressreg.io.samples import read_samples
from stressreg.io.sources import fetch
from stressreg.io.store import read_table, write_table
from stressreg.targets import from_path, to_path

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


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "file.txt").write_text(text)
        return tmp_path / "file.txt"

    return write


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
    "text",
    [
        "TFA1;ARG5,6\nTFA1;OCT1\nTFB1;OCT1\n",
        'Regulations\nTarget,TF\n"ARG5,6",tfa1\nY4,Tfa1p\nY4,Y2\n',
        "ID\tTFA1\tTFB1\nY1\t0\t0\nY3-A\t1\t0\nY4\t1\t1\n",
        "3;Y1;ARG5,6;OCT1\nTfa1p;0;1;1\nTfb1p;0;0;1\n",
    ],
)
def test_relations_as_lists_and_matrices(file, text):
    expected = {("Y1", "Y3-A"), ("Y1", "Y4"), ("Y2", "Y4")}
    assert set(map(tuple, load_regulations(file(text), NAMES).to_numpy())) == expected
    bound = load_binding(file(text), NAMES).T.stack()
    assert set(bound.index[bound <= 0.001]) == expected


def test_binding_p_values(file):
    assert load_binding(file("TF\tgene\tp\nY1\tY4\t0\nY2\tY4\t0.02\n"), NAMES).loc[
        "Y4"
    ].tolist() == [0, 0.02]
    with pytest.raises(InputError, match="must be p-values"):
        load_binding(file("ID\tY1\nY2\t3.5\nY4\t0.1\n"), NAMES)


@pytest.mark.parametrize(
    "text",
    [
        "MEME version 4\n\nMOTIF MA1.1 TFA1\n"
        "letter-probability matrix: w= 2\n .75 0 0 .25\n0 1 0 0\nURL x\n",
        ">MA1.1 TFA1\nA [3 0]\nC [0 4]\nG [0 0]\nT [1 0]\n",
        "AC  M1\nID  TFA1\nDE  some words\nP0 A C G T\n01 3 0 0 1 A\n02 0 4 0 0 C\nXX\n//\n",
    ],
)
def test_motif_formats(file, text):
    (motif,) = read_motifs(path := file(text))
    write_meme([motif], path)
    for read in (motif, *read_motifs(path)):
        assert read.name == "TFA1"
        np.testing.assert_allclose(read.matrix, [[0.75, 0, 0, 0.25], [0, 1, 0, 0]])


def test_a_consensus_keeps_the_gap_that_its_matrix_lacks(file):
    (motif,) = read_motifs(
        file("ID  X\nDE  CGN{2,3}CG\nP0 A C G T\n1 0 1 0 0\n2 0 0 1 0\n3 0 1 0 0\n4 0 0 1 0\n//\n")
    )
    assert spellings(motif.consensus) == ["CGNNCG", "CGNNNCG"]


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


def test_a_sheet_as_people_type_it(file):
    sheet = read_samples(
        file(
            "My arrays\nSample;Series;Time;Genotype;Reference\n\n"
            "a;Heat;0;WT;heat\nb;heat;1,5 h;;A\nc;HEAT;90 min;msn2;\n"
        )
    )
    assert sheet["condition"].tolist() == ["Heat 0 min", "Heat 90 min", "Heat 90 min [msn2]"]
    assert sheet["baseline"].tolist() == [("a",), ("a",), ()]
    assert sheet["control"].tolist() == [True, False, False]


def test_a_sheet_lists_all_its_problems(file):
    with pytest.raises(InputError) as error:
        read_samples(
            file("sample\ttime\treference\tcolour\na\tsoon\t\t\na\t5\t\t\nb\t5\tnobody\t\n")
        )
    places = [
        "row 1, column 4",
        "row 2, column time",
        "row 3, column sample",
        "row 4, column reference",
    ]
    assert all(
        place in problem for place, problem in zip(places, error.value.problems, strict=True)
    )


@given(st.lists(st.text("=+-@'\"\t,NA1./%~", min_size=1), min_size=1))
def test_names_stay_text_in_tables_and_paths(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("t") / "table.tsv"
    write_table(pd.DataFrame({"gene": names, "value": -1.5}), path)
    assert read_table(path).to_dict("list") == {"gene": names, "value": [-1.5] * len(names)}
    assert not any(
        line.removeprefix('"').startswith(tuple("=+-@")) for line in path.read_text().splitlines()
    )
    assert all(
        from_path(to_path(name)) == name and not {"/", ".", "%"} & {*to_path(name)}
        for name in names
    )


@pytest.mark.parametrize("mirrored", [False, True])
def test_fetching_leaves_the_right_file_or_none(tmp_path, mirrored):
    (served := tmp_path / "served").mkdir()
    (served / "a.txt").write_text("content")
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def get(name, sha256):
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            fetch(url, sha256, tmp_path / "out" / name, str(served) if mirrored else "")

        for name, cause in (("a.txt", "corrupt"), ("b.txt", "cannot be fetched")):
            with pytest.raises(InputError, match=f"{name}: .*{cause}.*STRESSREG_MIRROR.*make demo"):
                get(name, "0" * 64)
            assert not list((tmp_path / "out").iterdir())
        get("a.txt", hashlib.sha256(b"content").hexdigest())
        server.shutdown()
    assert (tmp_path / "out/a.txt").read_text() == "content"
