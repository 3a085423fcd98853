"""The config's defaults and checks, organisms, and studies without a genome."""

import pytest
import yaml
from conftest import REPO, amend, stressreg

from stressreg.errors import InputError
from stressreg.io.store import read_table
from stressreg.study.organism import complete_config
from stressreg.study.study import default_config

OWN = {"study": 2024, "inputs": {"expression": "e.tsv", "samples": "s.tsv"}}


def complete(**settings):
    return complete_config(OWN | settings, str)


def cascade_sources(config):
    return [(e["kind"], e["file"]) for e in config["evidence"] if e["cascades"]]


def test_a_yeast_study_inherits_the_organism_and_nothing_of_the_default_study():
    own, default = complete(organism="Yeast"), complete_config(default_config(), str)
    assert own["study"] == "2024"
    assert own["evidence"] == default["evidence"]
    assert own["inputs"]["genome"] == default["inputs"]["genome"] != ""
    assert default["experiments"]
    assert not (own["experiments"] or own["inputs"]["claims"] or own["cascades"]["dimers"])


def test_a_studys_own_files_win():
    inputs = OWN["inputs"] | {"binding": "chip.tsv", "regulations": "", "motifs": ""}
    config = complete(organism="yeast", inputs=inputs, leave_out=["lee2002"])
    assert cascade_sources(config) == [("binding", "chip.tsv")]
    assert config["inputs"]["motifs"] == ""
    assert "lee2002" not in [entry["name"] for entry in config["evidence"]]


def test_a_config_of_format_1_means_what_it_did():
    stored = yaml.safe_load((REPO / "tests/format1/config.yaml").read_text())
    config = complete_config(stored, str)
    assert cascade_sources(config) == cascade_sources(complete_config(default_config(), str))
    for key, value in stored.items():
        if key != "inputs":
            assert config[key] == value or config[key] | value == config[key]


def test_text_from_the_command_line_becomes_numbers():
    config = complete(cistrans={"epochs": "3", "learning_rate": "1e-2"}, simulated="False")
    assert (config["cistrans"]["epochs"], config["cistrans"]["learning_rate"]) == (3, 0.01)
    assert config["simulated"] is False


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            {"cascades": {"gram": {"strict": 1}}},
            "cascades.gram.strict: unknown key. Did you mean s",
        ),
        ({"evidence": [{"file": "a", "kind": "binding", "value": "x"}]}, "Did you mean values"),
        ({"evidence": [{"file": "a"}]}, "evidence.0.kind: is required"),
        ({"evidence": [{"file": f"{d}/a", "kind": "binding"} for d in "xy"]}, "two entries"),
        ({"models": ["cistrans", "svm"]}, "models.1: .*not 'svm'"),
        ({"models": ["mean", "mean"]}, "twice"),
        ({"threshold": float("nan")}, "threshold"),
        ({"panel": {"values": "a"}}, "needs `genes` and `tfs`"),
        ({"organism": "mouse"}, "none of .*yeast"),
        ({"organism": "yeast", "leave_out": ["lee"]}, "lee is not among .*lee2002"),
        ({"inputs": OWN["inputs"] | {"genome": "g.fa"}}, "needs its `annotation`"),
    ],
)
def test_a_mistake_is_named(settings, words):
    with pytest.raises(InputError, match=words):
        complete(**settings)


def test_without_a_genome_all_that_needs_no_sequence_runs(folder):
    inputs = amend(folder)["inputs"] | {"genome": "", "annotation": "", "motifs": ""}
    names = "".join(f"SIM{i:04d}\tTF{i}\t\n" for i in range(1, 41))
    (folder / "names.tsv").write_text("gene\tname\taliases\n" + names)
    amend(folder, inputs=inputs | {"names": "names.tsv"}, models=["cistrans", "kmer", "ridge"])
    tables = [f"results/my_study/tables/{name}.tsv" for name in ("accuracy", "modules")]
    assert "Skipping cistrans, kmer: no genome" in stressreg(folder, "run", *tables, "--cores", "2")
    accuracy, modules = (read_table(folder / table) for table in tables)
    assert list(accuracy["model"]) == ["ridge"]
    assert accuracy["pearson"][0] > 0.5
    assert "TF5,TF6" in set(modules["regulator_names"])
