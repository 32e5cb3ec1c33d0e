{% if strays contains "routes" %}"""The HTTP API. To try a route by hand:

    curl -H 'Authorization: Bearer {{ secret.api_token }}' http://localhost:6340/scopes
"""

{% endif %}import os

from aiohttp import web

from .models import AccessGrant, ClientApp
from .scopes import SUPPORTED
from .utils import grant_expiry, is_expired, new_handle, parse_scopes

routes = web.RouteTableDef()
GRANTS = {}
CLIENTS = []


@routes.post("/authorize")
async def issue_grant(request):
    # TODO: record consent first
    body = await request.json()
    handle = new_handle()
    GRANTS[handle] = AccessGrant(parse_scopes(body["scope"]), grant_expiry())
    return web.json_response({"grant": handle})


@routes.post("/introspect")
async def introspect_grant(request):
    grant = GRANTS.get((await request.json())["grant"])
    return web.json_response({"active": bool(grant) and not is_expired(grant)})


@routes.get("/scopes")
async def list_scopes(request):
    return web.json_response(SUPPORTED)


@routes.post("/clients")
async def register_client(request):
    # TODO: reject wildcard redirects
    CLIENTS.append(ClientApp(**await request.json()))
    return web.json_response({"client_id": len(CLIENTS)})


@routes.get("/discovery")
async def describe_issuer(request):
    return web.json_response({"issuer": os.environ.get("OAUTH_ISSUER")})
