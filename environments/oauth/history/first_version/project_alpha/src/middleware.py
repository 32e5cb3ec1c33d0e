import os

from aiohttp import web


@web.middleware
async def check_client_bearer(request, handler):
    if request.headers.get("Authorization") != "Bearer " + os.environ["API_TOKEN"]:
        raise web.HTTPUnauthorized()
    return await handler(request)
