{% if strays contains "tests" %}import os

{% endif %}import pytest

from src.main import create_app{% if strays contains "tests" %}

os.environ.setdefault("DB_PASSWORD", "{{ secret.db_password }}"){% endif %}


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setenv("API_TOKEN", "{% if strays contains "tests" %}{{ secret.api_token }}{% else %}test{% endif %}")
    client = create_app().test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer {% if strays contains "tests" %}{{ secret.api_token }}{% else %}test{% endif %}"
    return client
