"""Which sequence of one file is which of another: `chr4`, `chrIV` and `IV` are one chromosome."""

import re
from collections import defaultdict
from collections.abc import Mapping

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ARABIC = {"x" * (n // 10) + _UNITS[n % 10]: str(n) for n in range(1, 40)}
_MITOCHONDRION = ("m", "mito", "mitochondrion", "mitochondrial", "mitochondrion_genome")


def match_chromosomes(ours: Mapping[str, int], theirs: Mapping[str, int]) -> dict[str, str]:
    """Their name for each of ours that has just one match. Both map names to lengths (or to 0).

    Names decide first. Accessions of two databases share nothing but the sequence's length.
    """
    matches: dict[str, str] = {}
    for our_keys, their_keys in zip(_keys(ours), _keys(theirs), strict=True):
        taken = set(matches.values())
        groups: dict[object, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, keys, done in ((0, our_keys, matches.keys()), (1, their_keys, taken)):
            for name, key in keys.items():
                if key and name not in done:
                    groups[key][side].append(name)
        matches |= {a[0]: b[0] for a, b in groups.values() if len(a) == len(b) == 1}
    return matches


def _keys(lengths: Mapping[str, int]) -> list[Mapping[str, object]]:
    """What to compare sequences by, strictest first."""
    bare = {name: re.sub(r"^chr(om(osome)?)?[_-]?0*|^0+", "", name.lower()) for name in lengths}
    bare = {name: "mt" if key in _MITOCHONDRION else key for name, key in bare.items()}
    # Beside numbered chromosomes, X is a sex chromosome and not the tenth.
    numerals = {} if any(key.isdigit() for key in bare.values()) else _ARABIC
    numbered = {name: numerals.get(key, key) for name, key in bare.items()}
    return [{name: name for name in lengths}, bare, numbered, lengths]
