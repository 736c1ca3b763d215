import pytest

from tests.campaign.company import Company


@pytest.fixture
def company(session):
    return Company(session)
