import numpy as np
import pandas as pd
import pytest

from stressreg.expression.scoreboard import Scoreboard
from stressreg.expression.scores import Comparison, measures, sums_by
from stressreg.io.samples import read_samples

POOL, LONGEST, GENES = 400, 10, 100


@pytest.fixture(scope="module")
def pool():
    """Sums of series x times. A series shares its response, and how well that is predicted."""
    rng, shape = np.random.default_rng(0), (POOL, LONGEST, GENES)
    response, error = rng.normal(size=(2, POOL, 1, GENES))
    observed = response + rng.normal(scale=0.3, size=shape)
    predicted = rng.uniform(0.3, 1.2, (POOL, 1, 1)) * response + 0.6 * error + np.zeros(shape)
    values = pd.DataFrame({"observed": observed.ravel(), "x": predicted.ravel()})
    return sums_by(values, values.index.to_series() // GENES, 0.5, "x")


def coverage(pool, lengths, by_series):
    rng, covered = np.random.default_rng(1), []
    truth = measures(pool.sum().to_numpy())
    sums = pool.to_numpy().reshape(POOL, LONGEST, -1)
    for _ in range(150):
        chosen = rng.choice(POOL, len(lengths), replace=False)
        series = [sums[i, :length] for i, length in zip(chosen, lengths, strict=True)]
        units = [times.sum(axis=0) for times in series] if by_series else np.vstack(series)
        table = pd.DataFrame(units, columns=pool.columns)
        row = Comparison("conditions", {"a": table}, 0, by_series).accuracy().iloc[0]
        low, high = (row[[f"pearson_{end}", f"accuracy_{end}"]] for end in ("low", "high"))
        covered.append((low.to_numpy() <= truth) & (truth <= high.to_numpy()))
    return np.mean(covered, axis=0)


@pytest.mark.parametrize("lengths", [(8, 8), (10, 7, 3, 1, 1), (6,) * 12])
def test_intervals_over_series_cover_the_truth(pool, lengths):
    covered = coverage(pool, lengths, by_series=True)
    assert covered.min() > 0.9
    assert covered.max() < 1


def test_intervals_over_conditions_would_not(pool):
    assert coverage(pool, (10, 7, 3, 1, 1), by_series=False).max() < 0.7


def test_one_series_bounds_nothing_and_the_tables_name_the_held_out_stresses(file):
    rows = [f"{s}{t}\t{s}\t{t}" for s in ("heat", "salt", "cold") for t in (5, 10, 20)]
    sheet = read_samples(file("\n".join(["sample\tseries\ttime", *rows])))
    genes = pd.DataFrame({"gene": list("abcdefgh"), "name": "", "group": range(8)})
    values = genes[["gene"]].merge(sheet[["condition", "stress"]], "cross")
    values[["observed", "predicted"]] = np.random.default_rng(0).normal(size=(len(values), 2))
    values = values.assign(
        predicted_class=0, fold=values.pop("stress").map({"salt": 0, "cold": 1, "heat": 2})
    )

    def tables(folds):
        board = Scoreboard(sheet, genes, 0.5, 0)
        for model in ("mean", "ridge"):
            board.add("conditions", model, values[values["fold"] < folds])
        return board.tables()

    one, two = tables(1), tables(2)
    assert list(one["accuracy"].iloc[0].filter(regex="_low|_high")) == [-1, 1, 0, 1]
    assert list(one["differences"].iloc[0].filter(regex="_low|_high")) == [-2, 2, -1, 1]
    assert not two["differences"].filter(like="pearson").to_numpy().any()
    assert set(two["accuracy"]["held_out"]) == {"cold, salt"}
    assert two["by_stress"].set_index("stress")["fold"].to_dict() == {"cold": 1, "salt": 0}
