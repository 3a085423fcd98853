import pandas as pd
import pytest

from stressreg.data.names import GeneNames, names_from
from stressreg.errors import InputError
from stressreg.io.annotation import read_annotation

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
        ["CDS\t5\t30\t.\t-\t0\tID=cds-P1;gene=ARG5,6;locus_tag=Y1"],
        [
            "CDS\t9\t20\t.\t-\t0\tID=c;Parent=t",
            "mRNA\t2\t40\t.\t-\t.\tID=t;Parent=Y1",
            "gene\t5\t30\t.\t-\t.\tID=Y1;Name=Y1;gene=ARG5%2C6",
        ],
    ],
)
def test_annotations(file, lines):
    genes = read_annotation(file("##header\n" + "".join(f"I\tx\t{line}\n" for line in lines)))
    assert genes.iloc[:, :5].reset_index().to_numpy().tolist() == [
        ["Y1", "I", 5, 30, "-", "ARG5,6"]
    ]


@pytest.mark.parametrize(
    ("lines", "gene", "spellings"),
    [
        (
            [
                'gene_id "ENSG00000000007.4"; gene_name "ABC1";',
                'gene_id "ENSG00000000007.4"; transcript_id "ENST00000000009.2";',
            ],
            "ENSG00000000007.4",
            "ENSG00000000007 ENSG00000000007.9 ENSG00000000007.1|OTHER ENSG00000000007_ABC1 "
            "ENST00000000009 abc1|55 9606.ENSG00000000007",
        ),
        (
            [
                "ID=gene-b0001;Dbxref=GeneID:944742,InterPro:X;locus_tag=b0001;old_locus_tag=O1,O2",
                "ID=rna-NM_000001.3;Parent=gene-b0001",
            ],
            "b0001",
            "944742 GeneID:944742 gene-b0001 O2 rna-NM_000001.3 NM_000001",
        ),
        (["ID=YA1W-A;Alias=DUR1%2C2,DUR80", "."], "YA1W-A", "DUR1,2 DUR80 YA1W.A"),
        (['gene_id "Y"; gene_synonym "FUN24"; gene_synonym "TSV1";', "."], "Y", "FUN24 TSV1"),
        (["g1", 'transcript_id "g1.t1"; gene_id "g1";'], "g1", "g1.t1"),
    ],
)
def test_ids_as_pipelines_write_them(file, lines, gene, spellings):
    rows = zip(("gene", "transcript"), lines, strict=True)
    text = "".join(f"I\tx\t{kind}\t5\t30\t.\t+\t.\t{tags}\n" for kind, tags in rows)
    names = names_from(read_annotation(file(text)), None)
    assert list(names.table["gene"]) == [gene]
    assert {name: names.find(name) for name in spellings.split()} == dict.fromkeys(
        spellings.split(), gene
    )
    assert not any(map(names.knows, ["DUR1", "2", "X"]))


def test_names_from_row_names_alone():
    names = GeneNames.of_rows(["G00001.2|ABC1", "b2", "AT1G01010.1", "AT1G01010.2"])
    found = [names.find(name) for name in ("abc1", "G00001", "gene-B2", "AT1G01010")]
    assert found == ["G00001.2|ABC1", "G00001.2|ABC1", "b2", None]
