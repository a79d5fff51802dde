import pytest


@pytest.fixture(scope="session")
def export(client):
    """The API's answer for this file and these fields, which must have the given status."""

    def post(name, status=200, **fields):
        response = client.post(f"/api/v1/exports/{name}", json=fields, buffered=True)
        assert response.status_code == status, response.text
        return response

    return post
