"""The site, built once and served on loopback.

Name this module in a test file's `pytest_plugins` (importing the fixtures would build the site once
for each file), and mark the tests `pytest.mark.xdist_group("site")`.
"""

import os
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

ROOT = Path(__file__).parents[2]


def build_site(config, out):
    """Run the strict build as a user would."""
    return subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", config, "-d", out],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"NO_MKDOCS_2_WARNING": "1", "PYTHONUTF8": "1"},
    )


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder that holds the built site."""
    out = tmp_path_factory.mktemp("site")
    build = build_site(ROOT / "mkdocs.yml", out)
    assert build.returncode == 0, build.stdout + build.stderr
    return out


@pytest.fixture(scope="session")
def site_url(built_site):
    """The built site's address, ending in a slash."""
    handler = partial(QuietHandler, directory=built_site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
