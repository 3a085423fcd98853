"""Knockouts from regulons: a mutant loses the part of each response that its TFs drive."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from stressreg.errors import InputError, some
from stressreg.knockouts.perturbations import Perturbation
from stressreg.regulons.activity import MIN_GENES, ActivityModel

COVERAGE = 0.9
_SPECIFIC, _GENERAL, _GENERAL_BY_SHARE = 0.45, 0.1, 0.4
"""Shares of a response that are lost: by a sure target, by any gene in any mutant, and by any gene
in proportion to how much of the whole response the TFs drive."""
_EXCESS = 1.2
"""The log2 change in a sure target of an over-expressed TF."""
_ERROR = {"floor": 0.1, "severity": 0.3, "specific": 0.8, "response": 0.15}
_TWOFOLD_OF_MOVED, _HALF_SURE_Z = 0.28, 2.0


@dataclass(frozen=True)
class Deletions:
    """Genes x TFs, in the order of the activities' model: how sure a `target` a gene is, and in
    unstressed cells the chance that it `moves` and its expected `change`.

    `role` is from -1 (represses) to 1 (activates), and `support` is the mean probability of a TF's
    best targets.
    """

    target: np.ndarray
    moves: np.ndarray
    change: np.ndarray
    role: np.ndarray
    support: np.ndarray

    def save(self, path: Path | str) -> None:
        np.savez(path, **{name: values.astype(np.float32) for name, values in vars(self).items()})

    @classmethod
    def load(cls, path: Path | str) -> "Deletions":
        with np.load(path, allow_pickle=False) as file:
            return cls(**file)


@dataclass(frozen=True)
class _Response:
    """Genes x conditions without gaps, and TFs x conditions: how surely each is active, signed."""

    values: np.ndarray
    active: np.ndarray


@dataclass(frozen=True)
class ByRegulon:
    """A `Method`. Of its `effect`, `basal` is there without stress too, `specific` is the response
    that the TFs' targets lose, and the rest is the general response that the mutant loses.
    """

    activities: ActivityModel
    deletions: Deletions
    intervals: bool = True
    name: str = "regulon"
    _last: list[tuple[pd.DataFrame, _Response]] = field(default_factory=list, repr=False)

    @classmethod
    def load(cls, activities: Path | str, deletions: Path | str) -> "ByRegulon":
        return cls(ActivityModel.load(activities), Deletions.load(deletions))

    def covers(self, perturbation: Perturbation) -> bool:
        return set(perturbation.tfs) <= set(self.activities.tfs)

    def targets(self, tfs: Sequence[str]) -> pd.Series:
        """For each gene, how sure a target of any of these TFs it is."""
        columns = np.isin(self.activities.tfs, tfs)
        return pd.Series(self.deletions.target[:, columns].max(axis=1), self.activities.genes)

    def effects(
        self, perturbation: Perturbation, response: pd.DataFrame
    ) -> dict[str, pd.DataFrame]:
        """Also `effect_lower`, `effect_upper` and `p_twofold`, the chance of a twofold change."""
        if absent := set(perturbation.tfs) - set(self.activities.tfs):
            raise InputError(f"cannot perturb {perturbation.name}: {some(absent)} has no regulon")
        tfs = np.flatnonzero(np.isin(self.activities.tfs, perturbation.tfs))
        state = self._read(response)
        perturb = self._excess if perturbation.shift > 0 else self._loss
        basal, moves, lost, general = perturb(tfs, state)
        parts = {"effect": basal + lost + general, "basal": basal + 0 * lost, "specific": lost}
        if self.intervals:
            parts |= _uncertainty(parts["effect"], moves, lost, state.values)
        genes = pd.Index(self.activities.genes)
        return {k: pd.DataFrame(v, genes, response.columns, copy=False) for k, v in parts.items()}

    def _read(self, response: pd.DataFrame) -> _Response:
        """A screen asks about every TF in the same conditions, so the last reading is kept."""
        if not self._last or self._last[0][0] is not response:
            values = response.reindex(self.activities.genes).set_axis(
                range(response.shape[1]), axis=1
            )
            enough = values.count() >= min(MIN_GENES, len(values) // 2)
            z = np.zeros((len(self.activities.tfs), values.shape[1]), np.float32)
            if enough.any():
                z[:, enough] = self.activities.estimate(values.loc[:, enough]).columns()["z"]
            active = z * np.abs(z) / (np.square(z) + _HALF_SURE_Z**2)
            self._last[:] = [(response, _Response(values.fillna(0).to_numpy(np.float32), active))]
        return self._last[0][1]

    def _loss(self, tfs: np.ndarray, state: _Response) -> tuple[np.ndarray, ...]:
        known, response = self.deletions, state.values
        # A TF that the stress switches off is not missed: the mutant is already where it leads.
        switched_off = (-known.role[tfs, None] * np.sign(state.active[tfs])).clip(0)
        missed = np.abs(state.active[tfs]) * (1 - switched_off) * self._unreplaced(tfs, state)
        spared, rises = np.ones_like(response), response > 0
        for tf, weight in zip(tfs, missed.astype(np.float32), strict=True):
            spared *= 1 - np.outer(known.target[:, tf], weight) * (rises == (state.active[tf] > 0))
        driven = (1 - spared) * response
        share = (driven * response).sum(axis=0) / (np.square(response).sum(axis=0) + 1e-9)
        return (
            known.change[:, tfs].sum(axis=1, keepdims=True),
            1 - np.prod(1 - known.moves[:, tfs], axis=1, keepdims=True),
            -_SPECIFIC * driven,
            -(_GENERAL + _GENERAL_BY_SHARE * share) * response,
        )

    def _unreplaced(self, tfs: np.ndarray, state: _Response) -> np.ndarray:
        """TFs x conditions, from 1/2 to 1. Active members of the family that are left stand in."""
        kin = self.activities.families[tfs, None] == self.activities.families
        gone = np.isin(np.arange(kin.shape[1]), tfs)
        active = np.abs(state.active) + 1e-6
        return np.asarray(0.5 + 0.5 * ((kin & gone) @ active) / (kin @ active))

    def _excess(self, tfs: np.ndarray, state: _Response) -> tuple[np.ndarray, ...]:
        """Targets go the TF's way, and less far where it is at work already."""
        role, target = self.deletions.role[tfs], self.deletions.target[:, tfs]
        role = np.copysign(np.abs(role).clip(0.7), role)
        room = 1 - (np.sign(role)[:, None] * state.active[tfs]).clip(0) / 2
        change = _EXCESS * (np.square(target) * role) @ room
        moves = 1 - np.prod(1 - np.square(target) / 2, axis=1, keepdims=True)
        return 0 * change, moves, change, 0 * change


def _uncertainty(
    effect: np.ndarray, moves: np.ndarray, lost: np.ndarray, response: np.ndarray
) -> dict[str, np.ndarray]:
    """Errors are logistic. On top of them, a gene may move as it would without stress."""
    severity = np.sqrt(np.square(response).mean(axis=0))
    variance = (
        _ERROR["floor"] ** 2
        + np.square(_ERROR["severity"] * severity)
        + np.square(_ERROR["specific"] * lost)
        + np.square(_ERROR["response"] * response)
    )
    scale = np.sqrt(3 * variance) / np.pi
    beyond = expit((effect - 1) / scale) + expit((-effect - 1) / scale)
    reach = np.log((1 + COVERAGE) / (1 - COVERAGE)) * np.sqrt(3 * (variance + moves)) / np.pi
    return {
        "effect_lower": effect - reach,
        "effect_upper": effect + reach,
        "p_twofold": 1 - (1 - beyond) * (1 - _TWOFOLD_OF_MOVED * moves),
    }
