import hashlib
import http.server
import threading
from functools import partial

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stressreg.errors import InputError
from stressreg.io.paths import from_path, to_path
from stressreg.io.sources import fetch
from stressreg.io.store import read_table, write_table


@given(st.lists(st.text("=+-@'\"\t,NA1./%~", min_size=1), min_size=1))
def test_names_stay_text_in_tables_and_paths(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("t") / "table.tsv"
    write_table(pd.DataFrame({"gene": names, "value": -1.5}), path)
    assert read_table(path).to_dict("list") == {"gene": names, "value": [-1.5] * len(names)}
    assert not any(
        line.removeprefix('"').startswith(tuple("=+-@")) for line in path.read_text().splitlines()
    )
    assert all(
        from_path(to_path(name)) == name and not {"/", ".", "%"} & {*to_path(name)}
        for name in names
    )


@pytest.mark.parametrize("mirrored", [False, True])
def test_fetching_leaves_the_right_file_or_none(tmp_path, mirrored, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    (served := tmp_path / "served").mkdir()
    (served / "a.txt").write_text("content")
    asked = []

    class Flaky(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            return self.send_error(503) if len(asked) % 2 else super().do_GET()

    handler = partial(Flaky, directory=served)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def get(name, sha256):
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            fetch(url, sha256, tmp_path / "out" / name, str(served) if mirrored else "")

        for name, cause in (("a.txt", "corrupt"), ("b.txt", "cannot be fetched")):
            with pytest.raises(InputError, match=f"{name}: .*{cause}.*STRESSREG_MIRROR.*make demo"):
                get(name, "0" * 64)
            assert not list((tmp_path / "out").iterdir())
        get("a.txt", hashlib.sha256(b"content").hexdigest())
        server.shutdown()
    assert (tmp_path / "out/a.txt").read_text() == "content"
    assert (tmp_path / "out/a.txt").stat().st_mode == (served / "a.txt").stat().st_mode


def test_a_failed_write_leaves_the_old_table_whole(tmp_path):
    class Unwritable:
        def __str__(self):
            raise OSError("the disk is full")

    (tmp_path / "out.tsv").write_text("old")
    with pytest.raises(OSError, match="full"):
        write_table(pd.DataFrame({"gene": ["a", Unwritable()]}), tmp_path / "out.tsv")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.tsv": "old"}
