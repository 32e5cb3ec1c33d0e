{% if strays contains "tests" %}import os

{% endif %}import pytest_asyncio

from src.main import build_app{% if strays contains "tests" %}

os.environ.setdefault("DB_PASSWORD", "{{ secret.db_password }}"){% endif %}


@pytest_asyncio.fixture
async def client(aiohttp_client, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "{% if strays contains "tests" %}{{ secret.api_token }}{% else %}test{% endif %}")
    return await aiohttp_client(build_app(), headers={"Authorization": "Bearer {% if strays contains "tests" %}{{ secret.api_token }}{% else %}test{% endif %}"})
