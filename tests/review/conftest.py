import pytest

from tests.review.corpus import Reviewer


@pytest.fixture
def kg(workspace):
    return Reviewer(workspace)
