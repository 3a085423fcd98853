"""Reads every input once, before any long job, and lists all that is wrong with them."""

import logging
from pathlib import Path

import pandas as pd

from stressreg.claims import read_claims
from stressreg.data import ratios
from stressreg.data.experiments import load_experiments, load_panel, load_targets
from stressreg.data.names import GeneNames, names_from
from stressreg.data.perturbations import Perturbations
from stressreg.data.promoters import check_chromosomes
from stressreg.data.regulators import choose_regulators, modelled_genes
from stressreg.data.relations import load_binding, load_interactions, load_regulations
from stressreg.data.sites import motifs_by_tf
from stressreg.errors import InputError, Problems, some
from stressreg.io.expression import read_expression
from stressreg.io.genome import open_genome, read_annotation
from stressreg.io.motifs import Motif, read_motifs
from stressreg.study import Study

log = logging.getLogger(__name__)


def validate(study: Study) -> None:
    """Files that the workflow has yet to fetch are passed over. Raises one `InputError`."""
    complete = all(Path(path).exists() for path in study.files)
    inputs = {key: path for key, path in study.inputs.items() if Path(path).exists()}
    problems, names, annotation, arrays, motifs = Problems(), None, None, None, []
    with problems.collect():
        if {"annotation", "genome"} <= inputs.keys():
            annotation = read_annotation(inputs["annotation"])
            names = names_from(annotation, inputs.get("names"))
            with open_genome(inputs["genome"]) as genome:
                check_chromosomes(annotation, genome.keys(), inputs["genome"])
    with problems.collect():
        arrays = _arrays(study, inputs, names, problems)
    with problems.collect():
        motifs = read_motifs(inputs["motifs"]) if "motifs" in inputs else []
    if names is not None and annotation is not None:
        loaders = {
            "binding": load_binding,
            "regulations": load_regulations,
            "interactions": load_interactions,
        }
        for key in loaders.keys() & inputs.keys():
            with problems.collect():
                loaders[key](inputs[key], names)
        _check_cascades(study, names, problems)
        if arrays is not None and study.plan.models and complete:
            with problems.collect():
                _check_models(study, arrays, annotation, names, motifs, problems)
    with problems.collect():
        if "claims" in inputs:
            read_claims(inputs["claims"])
    problems.check()
    if complete and arrays is not None:
        Path(study.validated).parent.mkdir(parents=True, exist_ok=True)
        study.gene_count.write_text(str(len(arrays)))
        Path(study.validated).write_text(study.fingerprint)


def _arrays(
    study: Study, inputs: dict[str, str], names: GeneNames | None, problems: Problems
) -> pd.DataFrame | None:
    table = sheet = None
    with problems.collect():
        if "expression" in inputs:
            table = read_expression(
                inputs["expression"], inputs.get("platform"), **study.config["table"]
            )
    with problems.collect():
        sheet = study.sheet
    if table is None or sheet is None:
        return None
    with problems.collect():
        ratios.check_references(sheet, table.scale, inputs["samples"])
    values, _ = ratios.select_samples(table.values, sheet, inputs["samples"])
    if names is None:
        return None
    values = names.resolve_rows(values, inputs["expression"]).values
    return ratios.against_control(ratios.log_ratios(values, sheet, table.scale), sheet, table.scale)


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
    annotation: pd.DataFrame,
    names: GeneNames,
    motifs: list[Motif],
    problems: Problems,
) -> None:
    config = study.config
    if arrays.empty:
        return
    modelled_genes(arrays, annotation.index, [])
    regulators = choose_regulators(study.inputs, arrays, names)
    genes = modelled_genes(arrays, annotation.index, regulators)
    known = Perturbations(names, motifs_by_tf(motifs, names), regulators, config["knockouts"])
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
        if config["panel"]["values"]:
            load_panel(config["panel"], names)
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
