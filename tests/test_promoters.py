import pandas as pd
import pytest
from Bio.Seq import Seq
from hypothesis import given
from hypothesis import strategies as st

from stressreg.data.chromosomes import match_chromosomes
from stressreg.data.promoters import LETTERS, extract_promoters, promoter_notes
from stressreg.errors import InputError
from stressreg.io.annotation import read_annotation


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
    (tmp_path / "genome.fa").write_text(">NC_1\nACGT\n")
    genes = pd.DataFrame({"chromosome": ["I"], "start": 2, "end": 3, "strand": "+"})
    with pytest.raises(InputError, match="NC_1, but the annotation names them I"):
        extract_promoters(tmp_path / "genome.fa", genes, 10)


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("chr1 chr10 chrM", "I X Mito", "I X Mito"),
        ("Chr02 Chr04", "IV II", "II IV"),
        ("chr1 chrX", "1 10", "1 -"),
        ("chr1 chr5 chrX", "I V X", "I V X"),
        ("1 chr1", "chr1", "- chr1"),
    ],
)
def test_chromosome_spellings(ours, theirs, expected):
    matches = match_chromosomes(dict.fromkeys(ours.split(), 0), dict.fromkeys(theirs.split(), 0))
    assert [matches.get(name, "-") for name in ours.split()] == expected.split()


def test_another_accession_matches_only_at_the_stated_length(tmp_path, file):
    (genome := tmp_path / "genome.fa").write_text(">NC_1.3\nACGTTTTT\n")
    gff = "##sequence-region AL1.3 1 {}\nAL1.3\tx\tgene\t4\t8\t.\t+\t.\tID=g\n"
    assert (
        text(extract_promoters(genome, read_annotation(file(gff.format(8))), 3).loc["g"]) == "ACG"
    )
    with pytest.raises(InputError, match="names them AL1"):
        extract_promoters(genome, read_annotation(file(gff.format(9))), 3)


def test_genes_on_a_missing_sequence_are_named(tmp_path, caplog):
    (genome := tmp_path / "genome.fa").write_text(">chrI\nACGT\n")
    places = {"chromosome": ["I", "I", "plasmid"], "start": 2, "end": 3, "strand": "+"}
    genes = pd.DataFrame(places, list("abc"))
    notes = promoter_notes(genes, extract_promoters(genome, genes, 2))
    assert notes.to_numpy().tolist() == [
        ["c", "c", "no promoter: the genome has no sequence plasmid"]
    ]
    assert "no sequence plasmid, so 1 of" in caplog.text
