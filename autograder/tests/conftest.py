import os
import shutil

import pytest

from autograder.model import Course


@pytest.fixture(scope="session")
def course():
    return Course.find()


@pytest.fixture(scope="session")
def key(course):
    return course.public_key()


@pytest.fixture(scope="session")
def solved(course, key):
    """Each exercise's reference answer, for `chapter_files(key, solved | changes)`."""
    from autograder.authoring.stubs import solutions

    return solutions(course, key)


def need(present, what):
    """Skip a browser test that cannot run here, unless CI has promised that it can."""
    if not present:
        required = os.environ.get("WORKBOOK_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    need(executable, "Chromium on PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=executable, args=quiet)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each file in one worker, so that its fixtures are made once."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
