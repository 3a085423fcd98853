"""Reads every input once, before any long job, and lists all that is wrong with them."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from stressreg.data.library import load_motifs
from stressreg.data.names import GeneNames
from stressreg.data.naming import study_names
from stressreg.data.preparation import prepare
from stressreg.data.promoters import check_chromosomes
from stressreg.data.regulators import choose_regulators, modelled_genes
from stressreg.data.relations import load_interactions
from stressreg.data.sites import motifs_by_tf
from stressreg.errors import InputError, Problems, some
from stressreg.io.annotation import read_annotation
from stressreg.io.genome import open_genome, sequence_lengths
from stressreg.io.motifs import Motif
from stressreg.io.samples import read_samples
from stressreg.io.store import replacing
from stressreg.knockouts.experiments import (
    check_experiments,
    load_experiments,
    load_targets,
    panel_experiments,
)
from stressreg.knockouts.perturbations import Perturbations
from stressreg.regulons.evidence import Source, load_evidence
from stressreg.study.claims import read_claims
from stressreg.study.study import Study

log = logging.getLogger("stressreg")

_NAMING = {"annotation", "genome", "names", "expression", "samples"}
"""Nothing that names genes can be checked before these are there."""


def validate(study: Study, save: bool = True) -> None:
    """Files that the workflow has yet to fetch are passed over. Raises one `InputError`."""
    with _listening() as taken:
        genes = _check(study)
    if genes:
        study.checked.update(fingerprint=study.fingerprint, genes=genes, taken=taken)
    if genes and save:
        with replacing(study.validated) as partial:
            partial.write_text(json.dumps(study.checked), "utf-8")


@contextmanager
def _listening() -> Iterator[list[str]]:
    """What the readers say that they took, so that later runs can repeat it."""
    lines: list[str] = []

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            lines.append(record.getMessage())

    log.addHandler(listener := Listener())
    try:
        yield lines
    finally:
        log.removeHandler(listener)


def _check(study: Study) -> int:
    """The number of genes, or 0 while a file is still to come."""
    config, problems = study.config, Problems()
    inputs = {key: path for key, path in study.inputs.items() if study.has(path)}
    with problems.collect():
        if "claims" in inputs:
            read_claims(inputs["claims"])
    with problems.collect():
        check_experiments(config["experiments"], study.sheet)
    names = annotation = None
    with problems.collect():
        if inputs.keys() >= study.inputs.keys() & _NAMING:
            annotation = read_annotation(inputs["annotation"]) if "annotation" in inputs else None
            names = study_names(annotation, inputs, config["table"], study.sheet)
            if "genome" in inputs and annotation is not None:
                with open_genome(inputs["genome"]) as genome:
                    check_chromosomes(annotation, sequence_lengths(genome), inputs["genome"])
    if names is None:
        problems.check()
        return 0
    arrays, motifs, evidence = None, [], []
    with problems.collect():
        sheet = read_samples(inputs["samples"])  # Again, to hear what it leaves out.
        files = (inputs["expression"], inputs.get("platform"))
        prepared = prepare(
            *files, config["table"], sheet, inputs["samples"], names, config["centre"]
        )
        arrays = prepared.against_control
        for line in prepared.summary:
            log.info("%s", line)
    with problems.collect():
        motifs = load_motifs(inputs["motifs"], names) if "motifs" in inputs else []
    for entry in config["evidence"]:
        with problems.collect():
            if entry["kind"] == "motif" and study.has(entry["file"]):
                load_motifs(entry["file"], names)
            elif study.has(entry["file"]):
                length = config["promoter_length"]
                evidence.append(load_evidence([Source(**entry)], names, annotation, length))
    with problems.collect():
        if "interactions" in inputs:
            load_interactions(inputs["interactions"], names)
    _check_cascades(study, names, problems)
    _check_regulons(study, names, problems)
    complete = all(map(study.has, study.files))
    if arrays is not None and study.scope.models and complete:
        with problems.collect():
            edges = pd.concat(evidence) if evidence else None
            known = (
                names.table["gene"]
                if "genome" not in inputs or annotation is None
                else annotation.index
            )
            _check_models(study, arrays, pd.Index(known), names, motifs, edges, problems)
    problems.check()
    return len(arrays) if complete and arrays is not None else 0


def _check_regulons(study: Study, names: GeneNames, problems: Problems) -> None:
    settings, series = study.config["regulons"], study.wild_type["series"].unique()
    overlaps = [*settings["overlaps"].values(), *study.config["panel"]["overlaps"].values()]
    tfs = [known["tf"] for known in settings["known"]] + [tf for own in overlaps for tf in own]
    problems += [f"config, regulons: no gene is named {tf}" for tf in tfs if not names.knows(tf)]
    problems += [
        f"config, regulons: {known['series']!r} is no wild-type series ({some(series)})"
        for known in settings["known"]
        if known["series"] not in series
    ]


def _check_cascades(study: Study, names: GeneNames, problems: Problems) -> None:
    settings = study.config["cascades"]
    used = [name for pair in settings["dimers"] for name in pair]
    for cascade in settings["declared"]:
        used += [*cascade["genes"], *cascade["regulators"]]
        used += [tf for upstream in cascade["regulators"].values() for tf in upstream]
        with problems.collect():
            if cascade["category"] not in set(study.sheet["category"]):
                raise InputError(
                    f"config, cascades: no sample has the category {cascade['category']}"
                )
    problems += [
        f"config, cascades: no gene is named {name}" for name in used if not names.knows(name)
    ]


def _check_models(
    study: Study,
    arrays: pd.DataFrame,
    annotated: pd.Index,
    names: GeneNames,
    motifs: list[Motif],
    evidence: pd.DataFrame | None,
    problems: Problems,
) -> None:
    config = study.config
    if arrays.empty:
        return
    modelled_genes(arrays, annotated, [])
    regulators = choose_regulators(study.inputs, arrays, names, evidence)
    genes = modelled_genes(arrays, annotated, regulators)
    known = Perturbations(
        names,
        motifs_by_tf(motifs, names),
        regulators,
        config["knockouts"],
        set() if evidence is None else set(evidence["tf"].unique()),
    )
    wanted = [(k["tfs"], k["overexpress"]) for k in config["knockouts"]]
    wanted += [
        (e["knockout"], False)
        for e in [*config["experiments"], config["known_targets"]]
        if e["knockout"]
    ]
    for tfs, overexpress in wanted:
        with problems.collect():
            known.get(tfs, overexpress)
    with problems.collect():
        load_experiments(config["experiments"], arrays, names)
    with problems.collect():
        panel_experiments(config["panel"], names)
    with problems.collect():
        if config["known_targets"]["file"]:
            load_targets(config["known_targets"], names)
    conditions = study.wild_type.index
    named = [m["condition"] for m in config["mutagenesis"]] + config["known_targets"]["conditions"]
    problems += [
        f"config: {name!r} is not a wild-type condition ({some(conditions)})"
        for name in named
        if name not in conditions
    ]
    problems += [
        f"config, mutagenesis: {m['gene']} is a regulator, or has no promoter or no values"
        for m in config["mutagenesis"]
        if names.resolve(m["gene"]) not in genes
    ]
    log.info(
        "%d genes, %d regulators, %d wild-type conditions",
        len(genes),
        len(regulators),
        len(conditions),
    )
