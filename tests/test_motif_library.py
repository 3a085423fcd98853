import json

import numpy as np
import pandas as pd
import pytest

from stressreg.data.library import Library, load_motifs, save_motifs
from stressreg.data.names import GeneNames
from stressreg.data.sites import motifs_by_tf
from stressreg.errors import InputError
from stressreg.io.motifs import read_motifs, spellings, write_meme

NAMES = GeneNames(
    pd.DataFrame(
        {
            "gene": ["G1", "G2", "G3", "G4", "G5"],
            "name": ["TFA1", "TFB2", "ARG5,6", "MYB", "A"],
            "aliases": "",
        }
    )
)


def meme(*labels):
    return "".join(f"MOTIF {x}\nletter-probability matrix:\n1 0 0 0\n0 0 1 0\n" for x in labels)


def transfac(rows, head="ID TFA1", order="A C G T"):
    lines = "".join(f"{n} {' '.join(map(str, row))}\n" for n, row in enumerate(rows, 1))
    return f"{head}\nP0 {order}\n{lines}//\n"


@pytest.mark.parametrize(
    "text",
    [
        "MEME version 4\n\nMOTIF MA1.1 TFA1\n"
        "letter-probability matrix: w= 2\n .75 0 0 .25\n0 1 0 0\nURL x\n",
        ">MA1.1 TFA1\nA [3 0]\nC [0 4]\nG [0 0]\nT [1 0]\n",
        ">MA1.1 TFA1\nT: 1 0\nG: 0 0\nC: 0 4\nA: 3 0\n",
        ">MA1.1 TFA1\n3 0\n0 4\n0 0\n1 0\n",
        ">AC\tTFA1(MYB)/some-ChIP/Homer\t6.5\n.75\t0\t0\t.25\n0\t1\t0\t0\n",
        "ID TFA1\nP0 A G T C\n01 3 0 1 0\n02 0 0 0 4\n//\n",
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
    ("word", "first", "consensus"),
    [
        ("agggc", [70, 10, 10, 10], ""),
        ("AGGGC", [70, 10, 10, 10], ""),
        ("RGGGC", [50, 0, 50, 0], "RGGGC"),
        ("aGGGC", [50, 16.6, 16.6, 16.6], "aGGGC"),
        ("aGGGC", [100, 0, 0, 0], "AGGGC"),
        ("AGGNNNGC", [100, 0, 0, 0], "AGGNNNGC"),
    ],
)
def test_a_consensus_stands_in_only_for_a_matrix_that_spells_it(file, word, first, consensus):
    rows = [first, *[[0, 0, 100, 0]] * 3, [0, 100, 0, 0]]
    (motif,) = read_motifs(file(transfac(rows, f"ID TFA1\nDE {word}")))
    assert motif.consensus == consensus
    if not consensus:
        np.testing.assert_allclose(motif.matrix, np.divide(rows, 100))


def test_a_homer_matrix_of_four_positions_is_not_turned(file):
    rows = np.eye(4)[[1, 2, 3, 3]]
    text = ">CGTT\tTFA1\t5.0\n" + "\n".join("\t".join(map(str, row)) for row in rows)
    np.testing.assert_equal(read_motifs(file(text))[0].matrix, rows)


@pytest.mark.parametrize("log", [np.log, np.log2, np.log10])
@pytest.mark.parametrize("background", [[0.25] * 4, [0.32, 0.18, 0.18, 0.32], [1] * 4])
def test_log_odds_give_back_their_probabilities(file, log, background):
    matrix = 0.9 * np.random.default_rng(0).dirichlet([0.3] * 4, 9) + 0.025
    (motif,) = read_motifs(file(transfac(log(matrix / background).round(3))))
    np.testing.assert_allclose(motif.matrix, matrix, atol=0.005)


def test_a_position_without_sites_is_a_spacer(file):
    (motif,) = read_motifs(file(transfac([[100, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]])))
    np.testing.assert_allclose(motif.matrix, [[1, 0, 0, 0], [0.4, 0.2, 0.2, 0.2], [0.25] * 4])


@pytest.mark.parametrize(
    ("text", "tfs"),
    [
        *(
            (meme(label), ["G1"])
            for label in (
                "MA1.1 TFA1",
                "MA1.2 MA1.2.TFA1",
                "TFA1 badis",
                "M6_2.00 (TFA1)_(Some_species)_(DBD_1.00)",
                "TFA1 AG",
                "TFA1&AG",
                "tfa1_HUMAN.H11MO.0.A",
                "TFA1 like_TFB2",
            )
        ),
        (meme("MA2.1 TFA1::TFB2"), ["G1", "G2"]),
        (meme("MA2.1.TFA1::TFB2"), ["G1", "G2"]),
        (meme("TFA1,TFB2"), ["G1", "G2"]),
        (meme("ARG5,6"), ["G3"]),
        (meme("OTHER_HUMAN.H11MO.0.A"), ["OTHER_HUMAN.H11MO.0.A"]),
        (">AG\tOTHER(MYB)/TFA1-ChIP\t5\n1 0 0 0\n0 0 1 0\n", ["OTHER"]),
        (transfac(np.eye(4), "ID 49_Tfa1_DB_1.0_\nDE Tfa1_2"), ["G1"]),
        (transfac(np.eye(4), "ID F$TFA1_01"), ["G1"]),
        (transfac(np.eye(4), "ID M7\nDE binds near TFB2"), ["M7"]),
    ],
)
def test_a_motif_finds_its_tfs_also_once_stored(file, tmp_path, text, tfs):
    motifs = read_motifs(file(text))
    save_motifs(motifs, tmp_path / "motifs.json")
    assert list(motifs_by_tf(motifs, NAMES)) == tfs
    assert list(Library.load(tmp_path / "motifs.json", NAMES).by_tf) == tfs


def test_a_stored_library_without_aliases_opens(file):
    record = {"name": "Tfa1p", "matrix": np.eye(4).tolist(), "consensus": "ACGTA"}
    assert Library.load(file(json.dumps([record])), NAMES).by_tf["G1"][0].consensus == "ACGTA"


def test_a_library_says_how_much_of_it_names_genes(file, caplog):
    with caplog.at_level("INFO"):
        assert len(load_motifs(file(meme("TFA1_a", "TFA1_b", "M7")), NAMES)) == 3
    assert "2 of 3 motifs name a gene, and 1 TFs" in caplog.text
    with pytest.raises(InputError, match=r"none of its 2 motifs \(M7, M8\)"):
        load_motifs(file(meme("M7", "M8")), NAMES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene\tvalue\n1\t2\n", "holds no motifs"),
        (">chr1\nACGTACGT\n", "chr1 needs four numbers"),
        (">\n", "no name"),
        ("MOTIF TFA1\n", "TFA1 has no letter-probability"),
        (transfac([[1, 0, 0]]), "TFA1 needs four numbers"),
        (transfac(np.eye(4), order="A C G G"), "P0 line of TFA1"),
    ],
)
def test_what_is_no_library_is_refused_with_its_cause(file, text, cause):
    with pytest.raises(InputError, match=cause):
        read_motifs(file(text))
