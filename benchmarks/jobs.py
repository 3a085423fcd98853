"""Where a finished run's time and memory went. Takes its folder, such as results/gasch2000."""

import re
import sys
from pathlib import Path

import pandas as pd


def kind(path: Path) -> str:
    """A job's rule, and for models their name as well."""
    model = re.fullmatch(r"[a-z]+-([a-z_]+)-\d+", path.stem)
    return Path(path.parts[0]).stem + (f" {model[1]}" if model else "")


if __name__ == "__main__":
    folder = Path(sys.argv[1], "benchmarks")
    jobs = pd.concat(
        pd.read_csv(path, sep="\t").assign(rule=kind(path.relative_to(folder)))
        for path in folder.rglob("*.tsv")
    )
    costs = jobs.groupby("rule").agg(
        jobs=("s", "size"), seconds=("s", "sum"), longest=("s", "max"), peak_mb=("max_rss", "max")
    )
    print(costs.sort_values("seconds", ascending=False).round(1).to_string())
    print(f"All {len(jobs):,} jobs: {jobs['s'].sum() / 60:.1f} minutes")
