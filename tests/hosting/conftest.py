import pytest

from tests.hosting import programs


@pytest.fixture(scope="session")
def postgres():
    with programs.postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/links.db"
    return request.getfixturevalue("postgres").new_database()
