"""The genes of a GTF or GFF3 file, with every name that the file gives them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import pandas as pd

from stressreg.errors import InputError
from stressreg.io.text import read_text

_ATTRIBUTE = re.compile(r'\s*([^\s=;]+)[ =]+(?:"([^"]*)"|([^;]*))')
_GENE = re.compile(r".*gene|blocked_reading_frame", re.IGNORECASE)
_PRODUCT = re.compile(r".*(RNA|transcript)|CDS", re.IGNORECASE)
_GENE_KEYS = ("gene_id", "locus_tag", "geneID")
_NAME_KEYS = ("gene_name", "gene", "Name")
_ALIAS_KEYS = ("Alias", "gene_synonym", "old_locus_tag", "ID", *_GENE_KEYS, *_NAME_KEYS)
_PRODUCT_KEYS = ("transcript_id", "protein_id", "ID")
_LIST_KEYS = ("Alias", "gene_synonym", "old_locus_tag", "Dbxref", "dbxref", "db_xref", "Parent")
# Cross-references to databases of genes; the others name domains, structures or taxa.
_REFERENCE = re.compile(
    r"(?:GeneID|Ensembl|SGD|CGD|PomBase|HGNC|MGI|FlyBase|WormBase|TAIR|EcoGene|EcoCyc|ZFIN):(.+)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class _Feature:
    chromosome: str
    kind: str
    start: int
    end: int
    strand: str
    tags: dict[str, list[str]]

    def values(self, *keys: str) -> list[str]:
        return [value for key in keys for value in self.tags.get(key, ())]

    def first(self, *keys: str) -> str:
        return next(iter(self.values(*keys)), "")


def read_annotation(path: Path | str) -> pd.DataFrame:
    """The genes, indexed by systematic name. One without a gene line spans its other features.

    Columns: `chromosome`, `start` and `end` (from 1, inclusive), `strand`, `name`, `aliases`,
    and `chromosome_length`, which is 0 unless the file states it.
    """
    lengths: dict[str, int] = {}
    features = list(_features(path, lengths))
    by_id = {feature.first("ID"): feature for feature in features if "ID" in feature.tags}
    has_genes = any(_GENE.fullmatch(kind) for kind in {feature.kind for feature in features})
    parts = defaultdict(list)
    for feature in features:
        top = feature
        for _ in range(3):  # From a CDS to its transcript and its gene; a circle of parents ends.
            top = by_id.get(top.first("Parent"), top)
        gene = top.first(*_GENE_KEYS)
        if not gene and (not has_genes or _GENE.fullmatch(top.kind)):
            gene = top.first("Parent", "ID") if not has_genes else top.first("ID")
        if gene:
            parts[re.sub(r"^gene[:-]", "", gene)].append(feature)
    if not parts:
        raise InputError(
            f"{path}: has no gene, transcript or CDS line with a strand and a gene_id, locus_tag "
            "or ID"
        )
    table = pd.DataFrame([_gene(gene, own) for gene, own in parts.items()]).set_index("gene")
    return table.assign(chromosome_length=[lengths.get(name, 0) for name in table["chromosome"]])


def _features(path: Path | str, lengths: dict[str, int]) -> Iterator[_Feature]:
    """The lines that can belong to a gene. Notes the stated lengths of sequences on the way."""
    has_genes = False
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.startswith(("##FASTA", ">")):
            break
        if region := re.match(r"##sequence-region\s+(\S+)\s+1\s+(\d+)", line):
            lengths[region[1]] = int(region[2])
        if not line.strip() or line.startswith(("#", "track ", "browser ")):
            continue
        cells = line.split("\t")
        if len(cells) < 9 or not (cells[3].isdigit() and cells[4].isdigit()):
            raise InputError(f"{path}, row {number}: is not GTF or GFF3 (nine tab-separated cells)")
        chromosome, _, kind, start, end, _, strand, _, text = cells[:9]
        if kind in ("chromosome", "region") and start == "1":
            lengths.setdefault(chromosome, int(end))
        is_gene = bool(_GENE.fullmatch(kind))
        has_genes |= is_gene
        # Exons and the like are most of a file, and tell nothing where genes have their own lines.
        known = is_gene or _PRODUCT.fullmatch(kind) or (not has_genes and "gene_id" in text)
        if known and strand in ("+", "-"):
            yield _Feature(chromosome, kind, int(start), int(end), strand, _tags(text))


def _tags(text: str) -> dict[str, list[str]]:
    if re.fullmatch(r"[^\s=;.][^\s=;]*", text.strip()):  # AUGUSTUS writes the bare id.
        return {"ID": [text.strip()]}
    tags: dict[str, list[str]] = {}
    for key, quoted, plain in _ATTRIBUTE.findall(text):
        if key in _LIST_KEYS or key in _ALIAS_KEYS or key in _PRODUCT_KEYS:
            # GFF3 separates values by commas and escapes those inside a value, so split first.
            values = plain.split(",") if plain and key in _LIST_KEYS else [quoted or plain]
            for value in filter(None, map(str.strip, values)):
                tags.setdefault(key, []).append(unquote(value))
    return tags


def _gene(gene: str, features: list[_Feature]) -> dict[str, object]:
    lines = [feature for feature in features if _GENE.fullmatch(feature.kind)] or features
    # A gene that is listed on two chromosomes keeps its first place.
    lines = [feature for feature in lines if feature.chromosome == lines[0].chromosome]
    name = lines[0].first(*_NAME_KEYS)
    aliases = lines[0].values(*_ALIAS_KEYS)
    references = lines[0].values("Dbxref", "dbxref", "db_xref")
    aliases += [found[1] for found in map(_REFERENCE.fullmatch, references) if found]
    for feature in features:
        if _PRODUCT.fullmatch(feature.kind):
            aliases += feature.values(*_PRODUCT_KEYS)
    bare = (re.sub(r"^(gene|transcript|rna|cds|CDS)[:-]", "", alias) for alias in aliases)
    return {
        "gene": gene,
        "chromosome": lines[0].chromosome,
        "start": min(feature.start for feature in lines),
        "end": max(feature.end for feature in lines),
        "strand": lines[0].strand,
        "name": name,
        "aliases": "|".join(alias for alias in dict.fromkeys(bare) if alias not in (gene, name)),
    }
