import pytest

from src.main import create_app


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setenv("API_TOKEN", "test")
    client = create_app().test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer test"
    return client
