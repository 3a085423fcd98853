import pandas as pd
import pytest
from Bio.Seq import Seq
from hypothesis import given
from hypothesis import strategies as st

from stressreg.data.promoters import LETTERS, extract_promoters
from stressreg.errors import InputError


def text(codes):
    return "".join(LETTERS[code] for code in codes)


@given(st.text("ACGTacgt", min_size=5, max_size=40), st.data())
def test_promoters_agree_with_biopython(tmp_path_factory, dna, data):
    start = data.draw(st.integers(1, len(dna)))
    end = data.draw(st.integers(start, len(dna)))
    (path := tmp_path_factory.mktemp("t") / "genome.fa").write_text(f">I note\n{dna}\n")
    genes = pd.DataFrame(
        {"chromosome": "I", "start": start, "end": end, "strand": ["+", "-"]}, ["f", "r"]
    )
    upstream = (dna[: start - 1], str(Seq(dna[end:]).reverse_complement()))
    found = [text(row) for row in extract_promoters(path, genes, 12).to_numpy()]
    assert found == [bases[-12:].upper().rjust(12, "N") for bases in upstream]


def test_differing_chromosome_names_are_explained(tmp_path):
    (tmp_path / "genome.fa").write_text(">chrI\nACGT\n")
    genes = pd.DataFrame({"chromosome": ["I"], "start": 2, "end": 3, "strand": "+"})
    with pytest.raises(InputError, match="chrI, but the annotation names them I"):
        extract_promoters(tmp_path / "genome.fa", genes, 10)
