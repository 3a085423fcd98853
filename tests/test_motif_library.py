import numpy as np
import pytest

from stressreg.io.motifs import read_motifs, spellings, write_meme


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
