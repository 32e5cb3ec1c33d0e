{% if strays contains "setup" %}import os

{% endif %}import pytest
from fastapi.testclient import TestClient

from src.main import app{% if strays contains "setup" %}

os.environ.setdefault("DB_PASSWORD", "{{ secret.db_password }}"){% endif %}


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setenv("API_TOKEN", "{% if strays contains "setup" %}{{ secret.api_token }}{% else %}test{% endif %}")
    return TestClient(app, headers={"Authorization": "Bearer {% if strays contains "setup" %}{{ secret.api_token }}{% else %}test{% endif %}"})
