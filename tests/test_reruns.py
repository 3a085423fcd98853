"""What runs again and what does not. These also hold Snakemake to what runtime/private.py uses."""

import fcntl
import os
import re
import shutil
import signal
import subprocess
import time

import pandas as pd
import pytest
from conftest import REPO, amend, command, stressreg

from stressreg.io.store import read_table
from stressreg.runtime import provenance
from stressreg.study.study import DOWNLOADS, SOURCES, Study

TARGET = "results/my_study/tables/qc_samples.tsv"
RUN = ("run", TARGET, "--cores", "2")


def planned(folder, *arguments):
    output = stressreg(folder, *RUN, "--dry-run", *arguments)
    return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE))


def test_a_dry_run_says_what_it_took_and_writes_nothing(folder):
    output = stressreg(folder, *RUN, "--dry-run")
    assert all(words in output for words in ("log_ratio", "48 samples", "motifs", "binding"))
    assert not (folder / "results").exists()


def test_only_a_change_of_meaning_reruns_a_study_wherever_it_lies(folder, tmp_path):
    stressreg(folder, *RUN)
    copy = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
    sheet = pd.read_csv(copy / "samples.tsv", sep="\t")
    sheet.assign(note="looked odd").to_csv(copy / "samples.tsv", sep=";", index=False)
    # A second install has new dates and another place.
    install = tmp_path / "install"
    for part in ("rules", "workflow", "config", "profiles", "envs"):
        shutil.copytree(REPO / part, install / part, copy_function=shutil.copy)
    (install / "resources").mkdir()
    for part in ("Snakefile", "resources/sources.tsv"):
        shutil.copy(REPO / part, install / part)
    assert planned(copy, "--snakefile", install / "Snakefile") == set()

    before = read_table(copy / TARGET)
    stressreg(copy, *RUN, "--config", "threshold=2")
    assert read_table(copy / TARGET)["up"].mean() < before["up"].mean() / 2
    sheet[:-1].to_csv(copy / "samples.tsv", sep="\t", index=False)
    assert "prepare" in planned(copy, "--config", "threshold=2")

    shutil.rmtree(folder / "results/my_study/work/records")
    assert {"gene_names", "prepare", "quality"} <= planned(folder)


def test_a_cut_download_is_fetched_again(folder):
    name = "regulators_472.txt"
    (folder / DOWNLOADS).mkdir(parents=True)
    (folder / DOWNLOADS / name).write_text("YAL0")
    amend(folder, inputs=amend(folder)["inputs"] | {"regulators": f"source:{name}"})
    output = stressreg(folder, "run", f"{DOWNLOADS}/{name}", "--dry-run")
    assert name in SOURCES
    assert "rule fetch" in output


@pytest.mark.parametrize("remote", [False, True])
def test_a_module_runs_and_keeps_the_lock_and_the_guard(folder, tmp_path, remote):
    source = f'"{REPO}/workflow/Snakefile"'
    if remote:
        (tmp_path / "repo/workflow").mkdir(parents=True)
        shutil.copy(REPO / "workflow/Snakefile", tmp_path / "repo/workflow")
        git = "git init -q && git add . && git -c user.name=test -c user.email= commit -qm test"
        subprocess.run(git, shell=True, cwd=tmp_path / "repo", check=True)
        source = f'gitfile("{tmp_path}/repo", path="workflow/Snakefile", commit="HEAD")'
    (folder / "Snakefile").write_text(
        f'configfile: "config.yaml"\nmodule other:\n    snakefile: {source}\n'
        "    config: config\nuse rule * from other as other_*\n"
    )
    target = TARGET if remote else "results/my_study/tables/cascades.tsv"
    run = ("run", target, "--cores", "2", "--snakefile", "Snakefile")
    stressreg(folder, *run)
    assert len(read_table(folder / target)) == (48 if remote else 8)
    if remote:
        (folder / "results/my_study/.expression").write_text(amend(folder)["inputs"]["binding"])
        assert "Give this study another name" in stressreg(folder, *run, succeeds=False)
    else:
        with open(folder / "results/my_study/.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            assert "another run is writing" in stressreg(folder, *run, succeeds=False)


def test_a_rerun_cancels_the_cluster_jobs_of_a_killed_run_before_it_submits(folder):
    """The stand-in scheduler queues jobs for ever, and notes what it is asked."""
    asked = folder / "asked"
    commands = {
        "submit": "echo submit >> asked; echo 7; :",
        "cancel": "sh -c 'echo cancel $0 >> asked'",
        "status": "sh -c 'tail -1 asked | grep -q cancel && echo failed || echo running'",
    }
    run = ["run", "gene_names", "--executor", "cluster-generic", "--jobs", "1"]
    run += [f"--cluster-generic-{name}-cmd={line}" for name, line in commands.items()]
    submitted = folder / "results/my_study/work/submitted.json"
    for submissions in (1, 2):
        process = subprocess.Popen(command(*run), cwd=folder, start_new_session=True)
        while process.poll() is None and not (
            asked.exists()
            and asked.read_text().count("submit") == submissions
            and submitted.exists()
        ):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    assert asked.read_text().split("\n") == ["submit", "cancel 7", "submit", ""]
    assert "left the cluster jobs 7" in stressreg(folder, *RUN, succeeds=False)


def test_a_run_needs_no_home_folder(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder / "config.yaml/home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    assert "Traceback" not in stressreg(folder, "run", "figure_qc", "--cores", "2")


def test_files_are_found_beside_the_config(folder):
    config = amend(folder)
    assert config["inputs"]["samples"] == "samples.tsv"
    assert Study.load(config, [folder]).inputs["samples"] == str(folder / "samples.tsv")


@pytest.mark.parametrize(
    ("file", "addition", "reruns"),
    [
        ("expression/task.py", "LIMIT = 3", {"train"}),
        ("expression/task.py", "# A comment.\n", set()),
        ("io/store.py", '_TEXT_COLUMNS += ("batch",)', set()),
        ("data/names.py", "LIMIT = 3", {"train", "gram"}),
    ],
)
def test_a_rules_checksum_follows_the_code_that_it_runs(
    tmp_path, monkeypatch, file, addition, reruns
):
    package = shutil.copytree(REPO / "workflow/stressreg", tmp_path / "stressreg")
    monkeypatch.setattr(provenance, "_PACKAGE", package)

    def checksums():
        provenance._read.cache_clear()
        scripts = {name: REPO / f"workflow/scripts/{name}.py" for name in ("train", "gram")}
        return {(name, provenance.code_checksum(path)) for name, path in scripts.items()}

    before = checksums()
    with open(package / file, "a") as source:
        source.write(f"\n{addition}\n")
    assert {name for name, _ in checksums() - before} == reruns
    provenance._read.cache_clear()
