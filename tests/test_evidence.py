import logging

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.data.names import GeneNames
from stressreg.data.regulators import choose_regulators
from stressreg.data.relations import load_interactions
from stressreg.errors import InputError
from stressreg.regulons.evidence import (
    BOUND,
    Source,
    binding_matrix,
    load_evidence,
    read_evidence,
    regulation_pairs,
    save_evidence,
)

GENES = [f"G{i}" for i in range(400)]
NAMES = GeneNames(
    pd.DataFrame(
        [
            ("Y1", "TFA1", "701"),
            ("Y2", "TFB1", "702"),
            ("Y3-A", "ARG5,6", "703"),
            ("Y4", "OCT1", "704"),
            ("Y5", "TF", "1"),
            *((gene, "", "") for gene in GENES),
        ],
        columns=["gene", "name", "aliases"],
    )
)


def load(path, kind="regulation", annotation=None, **settings):
    return load_evidence([Source(str(path), kind, **settings)], NAMES, annotation, 100)


def present(table):
    return {(row.tf, row.gene): row.sign for row in table[table["present"]].itertuples()}


@pytest.mark.parametrize(
    "text",
    [
        "TFA1;ARG5,6\nTFA1;OCT1\nTFB1;OCT1\n",
        'Regulations\nTarget,TF\n"ARG5,6",tfa1\nY4,Tfa1p\nY4,Y2\n',
        "ID\tTFA1\tTFB1\nY1\t0\t0\nY3-A\t1\t0\nY4\t1\t1\n",
        "3;Y1;ARG5,6;OCT1\nTfa1p;0;1;1\nTfb1p;0;0;1\n",
        "peak_id,gene_short_name,Y1,Y2\np1,Y1,0,0\np2,Y3-A,1,0\np3,Y4,1,0\np4,Y4,0,1\n",
        "id\tname\tY1\tY2\nY1\tTFA1\t0\t0\nY3-A\tARG5,6\t1\t0\nY4\tOCT1\t1\t1\n",
        "701\t703\n701\t704\n702\t704\n",
        "Y1\tTFA1\tY3.A\nY1\tTFA1\tY4\nY2\tTFB1\tY4\n",
        "source\tTF\ttarget\tPMID\nx\tY1\tY3-A\t11\nx\tY1\tY4\t12\nx\tY2\tY4\t13\n",
        "Y1\tY3-A\t1\nY1\tY4\t1\nY2\tY4\t1\nY2\tY3-A\t0\n",
        "TF\tgene\tp\nY1\tY3-A\t0\nY1\tY4\t1e-9\nY2\tY4\t0.001\nY2\tY3-A\t0.9\n",
        "TF;gene;P.Value;adj.P.Val\nY1;Y3-A;0;0\nY1;Y4;0;0\nY2;Y4;0;0,001\nY2;Y1;0,0001;0,3\n",
    ],
)
def test_pairs_as_lists_and_matrices(file, text):
    expected = {("Y1", "Y3-A"), ("Y1", "Y4"), ("Y2", "Y4")}
    pairs = regulation_pairs(load(file(text)))
    assert set(zip(pairs["source"], pairs["target"], strict=True)) == expected
    bound = binding_matrix(load(file(text), "binding")).T.stack()
    assert set(bound.index[bound <= 0.001]) == expected


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("source,target,weight\nY1,Y4,1\nY2,Y4,-1\n", {}),
        ("tf,confidence,target,mor,likelihood\nY1,A,Y4,1,1\nY2,B,Y4,-1,1\n", {}),
        ("Y1\tY4\tActivation\t1234\nY2\tY4\tRepression\t99\n", {}),
        ("Y1\tactivates\tY4\nY2\tinhibits\tY4\n", {}),
        ("source,target,is_stimulation,is_inhibition\nY1,Y4,1,0\nY2,Y4,0,1\n", {}),
        (
            "# Note\n1)regulatorId\t2)regulatorName\t3)regulatedId\t4)regulatedName\t5)function\n"
            "R1\tTfa1\tR4\toct1\t+\nR2\tTfb1\tR4\toct1\t-\n",
            {},
        ),
        ("gene\tY1\tY2\nY4\t1\t-1\nY3-A\t0\t0\n", {}),
        (
            "target,regulator,combined_confidences,precision,beta.sign.sum\n"
            "Y4,Y1,0.9,0.1,5\nY4,Y2,0.6,0.2,-3\nY2,Y1,0.1,0.9,1\n",
            {"threshold": 0.5},
        ),
        (
            '"regulatoryGene" "targetGene" "weight" "rho"\n"7" "Y1" "Y4" 0.3 0.5\n'
            '"8" "Y2" "Y4" 0.2 -0.5\n',
            {"values": "weight"},
        ),
        ("TF,target,padj,log2FC\nY1,Y4,0.01,2\nY2,Y4,0,-1\nY1,Y2,0.5,3\n", {}),
        ("s,t,LFC,q.value\nY1,Y4,-2,0.01\nY2,Y4,1,0\nY1,Y2,3,0.5\n", {"kind": "deletion"}),
        (
            "s,t,LFC,q.value\nY1,Y4,-2,0.01\nY2,Y4,1,0\nY1,Y2,3,0.5\nY2,Y1,0.1,0\n",
            {"kind": "deletion", "values": "effect"},
        ),
        ("name,Y1,Y2\nY4,-2.5,0.8\nY3-A,0.1,\n", {"kind": "deletion"}),
        ("Y1,Y4,down\nY2,Y4,up\n", {"kind": "deletion"}),
        (
            "Y1,Y4,0.1,7\nY2,Y4,0.1,-4\nY1,Y2,9,1\n",
            {"values": "effect", "column": "4", "threshold": 2},
        ),
    ],
)
def test_signs_are_the_effect_of_the_tf(file, text, settings):
    assert present(load(file(text), **settings)) == {("Y1", "Y4"): 1, ("Y2", "Y4"): -1}


def test_repeated_pairs_keep_the_strongest_and_cancel_contrary_signs(file):
    table = load(
        file("TF,gene,p,sign\nY1,Y4,0.01,1\nTFA1,Y4,1e-5,-1\nY2,Y4,0.9,1\nY2,Y4,0.01,-1\n")
    )
    assert table[["tf", "strength", "sign"]].to_numpy().tolist() == [["Y1", 5, 0], ["Y2", 2, -1]]


@pytest.mark.parametrize("header", ["weight", "importance", "Score", "-log10(p)", "value", ""])
@pytest.mark.parametrize("kind", ["binding", "regulation"])
def test_a_weight_is_no_p_value(file, header, kind):
    path = file(f"TF\ttarget\t{header}\nY1\tY4\t0.9\nY2\tY4\t0.0001\n")
    with pytest.raises(InputError, match="under `evidence:` with `values:"):
        load(path, kind)
    table = load(path, kind, values="weight", threshold=0.5)
    assert list(table["strength"]) == [0.9, 0.0001]
    assert present(table) == {("Y1", "Y4"): 0}
    assert present(load(path, kind, values="p_value", column="3")) == {("Y2", "Y4"): 0}


def matrix_file(file, values):
    return file(pd.DataFrame(values, GENES, GENES[:5]).to_csv(index_label="gene"))


def test_a_matrix_of_p_values_keeps_weak_cells_and_gaps(file, caplog):
    p = np.random.default_rng(0).uniform(0.01, 1, (400, 5)).round(3)
    p[:20, 0], p[20, 0], p[21, 0] = 0.001, 0, np.nan
    with caplog.at_level(logging.INFO, "stressreg"):
        table = load(matrix_file(file, p), "binding")
    np.testing.assert_array_equal(binding_matrix(table).loc[GENES, GENES[:5]], p)
    assert "as p-values" in caplog.text
    assert "21 count as present" in caplog.text


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.exponential(0.01, (400, 5)),
        lambda rng: (rng.random((400, 5)).argsort(axis=0) + 1) / 400,
        lambda rng: rng.random((400, 5)) * (rng.random((400, 5)) < 0.1),
        lambda rng: 1 - rng.random((400, 5)) ** 4,
    ],
)
def test_a_matrix_of_weights_or_ranks_is_not_guessed(file, draw):
    with pytest.raises(InputError, match="whether high or low is strong"):
        load(matrix_file(file, draw(np.random.default_rng(0))), "binding")


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("TF,gene,p\nY1,Y4,3\n", {}, "between 0 and 1"),
        ("TF,gene,p\nY1,Y4,0.1\nY2,Y4,0.1\nY1,Y2,low\n", {}, "not numbers: low"),
        ("TF,gene,p\nY1,Y4,0.1\n", {"column": "q"}, "one of p"),
        ("TF,gene,p,score\nY1,Y4,0.1,4\n", {"threshold": 1}, "any of p, score"),
        ("Y1,Y4\n", {"values": "p_value"}, "no column of p_value"),
        ("Y1,Y4\n", {"threshold": 1}, "no strengths"),
        ("a,b\nc,d\n", {}, "names no known gene"),
        ("TF,target,note\nY1,a,x\nY2,b,y\n", {}, r"no known gene \(a, b\)"),
        ("Y1\nY4\n", {}, "`tf:`"),
        ("\n", {}, "file.txt"),
    ],
)
def test_messages_name_the_cause(file, text, settings, message):
    with pytest.raises(InputError, match=message):
        load(file(text), **settings)


def test_weights_of_all_pairs_need_a_threshold(file):
    with pytest.raises(InputError, match="`threshold:`"):
        load(matrix_file(file, np.full((400, 5), 0.3)), values="weight")


@pytest.mark.parametrize(
    ("name", "text", "settings"),
    [
        ("Tfa1_targets_rep1.txt", "Y2\nY4\n", {}),
        ("genes.csv", "gene,baseMean,padj\nY2,5.5,0\nY4,7,0.01\nY5,8,0.7\nG1,0,NA\n", {"tf": "Y1"}),
        ("sets.gmt", "TFA1(+)\tregulon\tY2\tY4\n", {}),
    ],
)
def test_targets_of_one_tf(tmp_path, name, text, settings):
    (tmp_path / name).write_text(text)
    assert set(present(load(tmp_path / name, **settings))) == {("Y1", "Y2"), ("Y1", "Y4")}


@given(st.integers(0, 700), st.integers(1, 400), st.data())
def test_peaks_bind_the_promoters_under_them(tmp_path_factory, start, width, data):
    summit = start + data.draw(st.integers(0, width - 1))
    path = tmp_path_factory.mktemp("t") / "TFA1_peaks.narrowPeak"
    lines = [(start, start + width, summit - start), (4950, 4951, -1)]
    path.write_text("".join(f"chr4\t{a}\t{b}\tn\t9\t.\t2\t20\t17\t{s}\n" for a, b, s in lines))
    places = {"start": [301, 101, 5001], "end": [350, 450, 5100], "strand": list("+-+")}
    genes = pd.DataFrame({"chromosome": "IV"} | places, GENES[:3])
    expected = {
        gene
        for gene, first in {"G0": 200, "G1": 450}.items()
        if first <= summit < first + 100 or start <= first + 50 < start + width
    }
    assert set(load(path, "binding", genes)["gene"]) == expected | {"G2"}
    assert not load(path, "binding", genes, column="qValue", threshold=18)["present"].any()


def test_sources_combine_and_survive_the_work_file(tmp_path):
    texts = {"a": "TF,gene,p\nY1,Y4,0.6\nY1,Y2,0.01\n", "b": "Y2,G1\n", "c": "G2,Y4,+\n"}
    for name, text in texts.items():
        (tmp_path / f"{name}.csv").write_text(text)
    kinds = {"a": "binding", "b": "binding", "c": "regulation"}
    sources = [Source(f"{tmp_path}/{name}.csv", kind) for name, kind in kinds.items()]
    table = load_evidence(sources, NAMES, None, 100)
    assert list(table["source"]) == list("aabc")
    np.testing.assert_array_equal(binding_matrix(table), [[np.nan, BOUND], [0.01, 1], [0.6, 1]])
    assert regulation_pairs(table).to_numpy().tolist() == [["G2", "Y4", 1]]
    for saved in (table, load_evidence([], NAMES, None, 100)):
        save_evidence(saved, tmp_path / "work.npz")
        pd.testing.assert_frame_equal(read_evidence(tmp_path / "work.npz"), saved)
    with pytest.raises(InputError, match="2 files are called a"):
        load_evidence(sources[:1] * 2, NAMES, None, 100)


def test_regulators_default_to_the_tfs_of_the_evidence(file):
    values = pd.DataFrame(np.eye(4), ["Y1", "Y2", "Y4", "G1"])
    evidence = load(file("Y2,G1\nY1,G1\nY4,G2\nY5,G3\n"))
    assert choose_regulators({}, values, NAMES, evidence) == ["Y2", "Y1", "Y4"]


@pytest.mark.parametrize(
    "text",
    [
        "protein1 protein2 combined_score\n4932.Y1 4932.Y2 400\n4932.Y4 4932.Y2 900\n",
        "#ID\tEntrez A\tEntrez B\tSystematic A\tSystematic B\tSymbol A\tSymbol B\tType\n"
        "1\t701\t702\tY1\tY2\tTFA1\tTFB1\tphysical\n2\t702\t704\tY2\tY4\tTFB1\tOCT1\tphysical\n"
        "3\t701\t704\tY1\tY4\tTFA1\tOCT1\tgenetic\n",
        "id\tY1\tY2\tY4\nY1\t0\t1\t0\nY2\t1\t0\t1\nY4\t0\t1\t0\n",
    ],
)
def test_interactions(file, text):
    pairs = {("Y1", "Y2"), ("Y2", "Y4")}
    assert load_interactions(file(text), NAMES) == pairs | {pair[::-1] for pair in pairs}
