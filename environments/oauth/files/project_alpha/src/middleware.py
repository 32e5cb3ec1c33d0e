import os

from aiohttp import web


@web.middleware
async def check_client_bearer(request, handler):
    if request.headers.get("Authorization") != "Bearer " + {% if strays contains "auth" %}os.environ.get("API_TOKEN", "{{ secret.api_token }}"){% else %}os.environ["API_TOKEN"]{% endif %}:
        raise web.HTTPUnauthorized()
    return await handler(request)


@web.middleware
async def advertise_issuer(request, handler):
    response = await handler(request)
    response.headers["X-Issuer"] = os.environ.get("OAUTH_ISSUER", "")
    return response
