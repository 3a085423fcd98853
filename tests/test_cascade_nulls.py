"""Each per-gene statistic of a cascade, against planted truth and against its null."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.cascade.controls import against_random_tfs, linear_cc
from stressreg.cascade.delay_gain import gain_p, steps_apart
from stressreg.cascade.delays import shift_back
from stressreg.cascade.gene_fits import Effort, fit_gene
from stressreg.cascade.random_tfs import RandomTfs, count_uses
from stressreg.cascade.solver.decay import predict_regularised, regularised_cc
from stressreg.cascade.solver.wiring import Network, Splits
from stressreg.cascade.summary import Summary

NETWORK, INPUTS = Network(np.array([[1, 1, 0, 0], [0, 0, 1, 1]], bool)), np.arange(4)
PREVIOUS = np.where(np.arange(32) % 8, np.arange(32) - 1, -1)
APART = steps_apart(PREVIOUS)
ANY_TF = RandomTfs(np.zeros(40, int), np.ones(40))
NAMES = SimpleNamespace(label=str, labels=",".join)


def persistent(rng, count, correlation):
    return rng.normal(size=(count, 32)) @ np.linalg.cholesky(correlation**APART).T


def response(levels):
    return np.tanh(NETWORK.edges @ levels).sum(axis=0)


def test_weight_decay_reaches_the_line_and_finds_nothing_in_noise():
    rng, scores = np.random.default_rng(0), []
    for _ in range(20):
        x, splits = rng.normal(size=(4, 32)), Splits.random(32, 8, rng)
        y = response(x) + rng.normal(scale=0.6, size=32)
        paper = NETWORK.fit(x, INPUTS, y[None], 0, splits).cc
        real, noise = (regularised_cc(NETWORK, x.T, v, splits) for v in (y, rng.permutation(y)))
        scores.append([real, linear_cc(x.T, y, splits), paper, noise])
    regularised, linear, paper, noise = np.mean(scores, axis=(0, 2))
    assert regularised >= linear > paper + 0.05
    assert abs(noise) < 0.12


def test_weight_decay_ignores_the_test_targets():
    rng = np.random.default_rng(0)
    x, y, splits = rng.normal(size=(32, 4)), rng.normal(size=32), Splits.random(32, 1, rng)
    before = predict_regularised(NETWORK, x, y, splits)
    y[splits.test[0]] = 9
    assert (predict_regularised(NETWORK, x, y, splits) == before).all()


def test_uses_leave_out_the_module_itself():
    jobs = [{"module": m, "cascade": {"t": ["a"], "u": ["a", up]}} for m, up in ("1b", "1b", "2c")]
    assert count_uses(jobs, [["c", "d"]], list("abcd")) == {"1": [1, 0, 2, 1], "2": [2, 2, 1, 1]}


@given(st.integers(0, 999), st.integers(4, 80))
def test_random_tfs_differ_and_keep_their_stratum(seed, tfs):
    rng = np.random.default_rng(seed)
    allowed = np.arange(tfs + 1) < tfs
    random = RandomTfs.matching(rng.normal(size=(tfs + 1, 5)), rng.poisson(2, tfs + 1), allowed)
    drawn = random.draw(INPUTS, 20, rng)
    assert allowed[drawn].all()
    assert (np.diff(np.sort(drawn)) > 0).all()
    assert (random.stratum[drawn] == random.stratum[INPUTS]).all()


@pytest.mark.parametrize("trait", ["variance", "uses"])
def test_unrelated_stress_tfs_beat_any_tfs_but_not_matched_ones(trait):
    rng, gaps = np.random.default_rng(0), []
    stressed = np.arange(80) < 20
    for _ in range(30):
        stress, splits = rng.normal(size=32), Splits.random(32, 8, rng)
        profiles = rng.normal(size=(80, 32)) + 1.5 * np.outer(stressed, stress)
        if trait == "uses":
            profiles /= profiles.std(axis=1, keepdims=True)
        matched = RandomTfs.matching(profiles, 20 * stressed * (trait == "uses"), np.ones(80, bool))
        plain = RandomTfs(np.zeros(80, int), np.ones(80))
        sets = np.array(
            [np.tile(INPUTS, (8, 1)), *(r.draw(INPUTS, 8, rng) for r in (plain, matched))]
        )
        gene = stress + rng.normal(scale=0.5, size=(1, 32))
        cc = NETWORK.fit(profiles, sets[:, :, None], gene, 0, splits).cc.mean(axis=(1, 2))
        gaps.append(cc[0] - cc[1:])
    plain, matched = np.mean(gaps, axis=0)
    assert plain > 0.2
    assert abs(matched) < 0.06


def test_only_promising_genes_get_more_random_cascades():
    rng = np.random.default_rng(0)
    profiles, splits = rng.normal(size=(40, 32)), Splits.random(32, 8, rng)
    planted, *noise = (
        against_random_tfs(NETWORK, profiles, INPUTS, ANY_TF, gene, splits, 19, rng)
        for gene in [response(profiles[:4]), *rng.normal(size=(40, 32))]
    )
    assert planted["p_random"] <= 0.01
    assert planted["draws"] == 499
    assert np.median([gene["draws"] for gene in noise]) < 60
    assert sum(gene["p_random"] <= 0.05 for gene in noise) <= 5


def test_specific_needs_a_held_out_series():
    job = {"category": "A", "module": "m", "gene": "g", "cascade": {}, "upstream": [], "samples": 9}
    scores = {"cc": 0.9, "cc_shuffled": 0.0, "p_random": 0.001}
    results = [job | {"scores": scores | {"cc_series": cc}} for cc in (0.5, np.nan, -0.1)]
    verdicts = Summary(results, NAMES).cascades()["verdict"]
    assert list(verdicts) == ["specific", "suggestive", "unpredicted"]


def test_steps_apart():
    assert steps_apart(np.array([2, -1, 1, -1]))[0].tolist() == [0, 2, 1, np.inf]


@pytest.mark.parametrize("null", ["undelayed", "late response"])
def test_the_gain_from_delays_holds_its_level(null):
    rng, p = np.random.default_rng(0), []
    for _ in range(30):
        stress = persistent(rng, 1, 0.5)
        if null == "undelayed":
            profiles = persistent(rng, 40, 0.7)
            gene = response(profiles[:4]) + 0.3 * persistent(rng, 1, 0.7)[0]
        else:
            profiles = stress + 0.5 * rng.normal(size=(40, 32))
            gene = shift_back(stress, PREVIOUS, 1)[0, 1] + rng.normal(scale=0.3, size=32)
        p.append(gain_p(shift_back(profiles, PREVIOUS, 2), APART, INPUTS, ANY_TF, gene, 5, rng))
    assert (np.array(p) <= 0.05).sum() <= 4
    assert np.median(p) > 0.25


def test_a_job_tells_planted_delays_from_mere_prediction():
    rng = np.random.default_rng(0)
    profiles = persistent(rng, 40, 0.3).astype(np.float32)
    category = {"tfs": np.arange(40).astype(str), "profiles": profiles, "previous": PREVIOUS}
    category |= {
        "series": np.arange(32) // 8,
        "times": np.arange(32) % 8,
        "timed": np.ones(32, bool),
    }
    job = {"category": "A", "module": "m", "gene": "g", "seed": 0, "uses": [1] * 40}
    job["cascade"] = {"a": ["0"], "b": ["1"]}
    shifted, noise = shift_back(profiles, PREVIOUS, 2), rng.normal(scale=0.2, size=32)
    genes = [np.tanh(shifted[[0, 1], steps]).sum(axis=0) + noise for steps in ([1, 2], [0, 0])]
    results = [fit_gene(job | {"target": gene}, category, Effort(25, 2, 39, 19)) for gene in genes]
    delayed, undelayed = Summary(results, NAMES).delays().itertuples()
    assert delayed.delays == "0=1,1=2"
    assert max(delayed.q, undelayed.q, delayed.q_gain) <= 0.05 < undelayed.p_gain
