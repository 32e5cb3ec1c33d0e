import os

from aiohttp import web


@web.middleware
async def check_client_bearer(request, handler):
    if request.headers.get("Authorization") != "Bearer " + os.environ["API_TOKEN"]:
        raise web.HTTPUnauthorized()
    return await handler(request)


@web.middleware
async def advertise_issuer(request, handler):
    response = await handler(request)
    response.headers["X-Issuer"] = os.environ.get("OAUTH_ISSUER", "")
    return response
