from contextlib import closing

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support.site import Harness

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


@pytest.fixture
def site(tmp_path):
    with closing(Harness(tmp_path)) as harness:
        yield harness


@pytest.fixture
def aki(site):
    return site.person("Aki")


@pytest.fixture
def ben(site):
    return site.person("Ben")
