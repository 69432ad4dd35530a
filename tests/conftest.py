import pytest
from hypothesis import settings

from tests.client import Client

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=200
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    return Client()
