{% if strays contains "setup" %}import os

{% endif %}import pytest

from src.main import create_app{% if strays contains "setup" %}

os.environ.setdefault("DB_PASSWORD", "{{ secret.db_password }}"){% endif %}


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setenv("API_TOKEN", "{% if strays contains "setup" %}{{ secret.api_token }}{% else %}test{% endif %}")
    client = create_app().test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer {% if strays contains "setup" %}{{ secret.api_token }}{% else %}test{% endif %}"
    return client
