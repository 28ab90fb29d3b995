import os
import shutil
from contextlib import closing
from unittest.mock import patch

import pytest
from argon2 import PasswordHasher
from hypothesis import HealthCheck, Phase, settings
from playwright.sync_api import sync_playwright

from tests.support import postgres as postgresql
from tests.support.site import Harness
from webapp.services.accounts import passwords

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    # Most examples are seeds, and a smaller seed is no simpler.
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _quick_password_hashes():
    with patch.object(passwords, "HASHER", PasswordHasher(1, memory_cost=8, parallelism=1)):
        yield


def pytest_generate_tests(metafunc):
    marker = metafunc.definition.get_closest_marker("both_databases")
    if marker and "database" in metafunc.fixturenames:
        marks = [pytest.mark.thorough] if marker.kwargs.get("thorough") else []
        databases = ["sqlite", pytest.param("postgresql", marks=marks)]
        metafunc.parametrize("database", databases, indirect=True)


@pytest.fixture(scope="session")
def postgres():
    if not postgresql.programs():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("there is no PostgreSQL")
    with closing(postgresql.Postgres()) as server:
        yield server


@pytest.fixture(scope="session")
def launch():
    """Starts the first of these programs that is installed."""

    def launch(*programs):
        found = next(filter(None, map(shutil.which, programs)), None)
        if found is None:
            stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            stop("there is no chromium on PATH")
        # Real browsers keep pages for Back, which Playwright switches off by default.
        return playwright.chromium.launch(
            executable_path=found,
            args=["--disable-gpu"],
            ignore_default_args=["--disable-back-forward-cache"],
        )

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture(scope="session")
def browser(launch):
    """The headless shell is Chromium without its own windows, and takes half the time."""
    return launch("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="session")
def whole_browser(launch):
    """Unlike the shell, it has a cache for Back."""
    return launch("chromium", "chromium-browser")


@pytest.fixture
def database(request):
    """The setting for an empty site's database. Left empty, it means SQLite in the data folder."""
    if getattr(request, "param", None) == "postgresql":
        return request.getfixturevalue("postgres").migrated_database()
    return ""


@pytest.fixture
def settings_for_site():
    return {}


@pytest.fixture
def site(tmp_path, database, settings_for_site):
    with closing(Harness(tmp_path, database_url=database, **settings_for_site)) as harness:
        yield harness


@pytest.fixture
def aki(site):
    return site.person("Aki")


@pytest.fixture
def ben(site):
    return site.person("Ben")
