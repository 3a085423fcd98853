import re

import numpy as np
from Bio.Seq import Seq
from hypothesis import given
from hypothesis import strategies as st

from stressreg.data.promoters import LETTERS, encode
from stressreg.data.sites import SiteFinder
from stressreg.io.motifs import Motif, from_consensus


def text(codes):
    return "".join(LETTERS[code] for code in codes)


@given(
    st.integers(0, 99),
    st.text("ACGTRYW", min_size=1, max_size=2),
    st.text("ACGTS", min_size=1, max_size=2),
)
def test_sites_agree_with_regular_expressions(seed, left, right):
    promoters = np.random.default_rng(seed).integers(4, size=(11, 60), dtype=np.uint8)
    words = [left + gap + right for gap in ("N", "NN")]
    classes = str.maketrans({"R": "[AG]", "Y": "[CT]", "W": "[AT]", "S": "[CG]", "N": "."})
    pattern = "|".join(
        w.translate(classes) for word in words for w in (word, str(Seq(word).reverse_complement()))
    )
    starts = SiteFinder(promoters).starts([from_consensus("x", f"{left}N{{1,2}}{right}")])
    for promoter, found in zip(promoters, starts, strict=True):
        assert [m.start() for m in re.finditer(f"(?={pattern})", text(promoter))] == list(
            np.flatnonzero(found)
        )


def test_masks_cover_both_strands_and_spare_gaps():
    promoter = encode("TTAGGGGTTTCCCCTAACGGATCCGAA", 27)[None]
    motifs = [from_consensus("a", "AGGGG"), from_consensus("b", "CGGN{2}CCG")]
    assert (
        text(np.where(SiteFinder(promoter).covered(motifs), 4, promoter)[0])
        == "TTNNNNNTTTNNNNNAANNNATNNNAA"
    )
    matrix = Motif("a", 0.96 * motifs[0].matrix + 0.01)
    assert list(np.flatnonzero(SiteFinder(promoter).starts([matrix]))) == [2, 10]
