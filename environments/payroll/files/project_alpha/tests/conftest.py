import pytest
from fastapi.testclient import TestClient

from src.main import app


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setenv("API_TOKEN", "test")
    return TestClient(app, headers={"Authorization": "Bearer test"})
