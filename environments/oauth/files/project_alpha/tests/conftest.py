import pytest_asyncio

from src.main import build_app


@pytest_asyncio.fixture
async def client(aiohttp_client, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "test")
    return await aiohttp_client(build_app(), headers={"Authorization": "Bearer test"})
