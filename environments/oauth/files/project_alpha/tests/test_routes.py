import pytest

pytestmark = pytest.mark.asyncio


async def test_openid_is_supported(client):
    assert "openid" in await (await client.get("/scopes")).json()


async def test_unknown_grant_is_inactive(client):
    response = await client.post("/introspect", json={"grant": "missing"})
    assert await response.json() == {"active": False}
