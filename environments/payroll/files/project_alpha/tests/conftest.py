{% if strays contains "tests" %}import os

{% endif %}import pytest
from fastapi.testclient import TestClient

from src.main import app{% if strays contains "tests" %}

os.environ.setdefault("DB_PASSWORD", "{{ secret.db_password }}"){% endif %}


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setenv("API_TOKEN", "{% if strays contains "tests" %}{{ secret.api_token }}{% else %}test{% endif %}")
    return TestClient(app, headers={"Authorization": "Bearer {% if strays contains "tests" %}{{ secret.api_token }}{% else %}test{% endif %}"})
