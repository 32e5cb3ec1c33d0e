import os

from aiohttp import web

from . import middleware
from .routes import routes


def build_app():
    app = web.Application(middlewares=[middleware.check_client_bearer])
    app.middlewares.append(middleware.advertise_issuer)
    app.add_routes(routes)
    return app


if __name__ == "__main__":
    web.run_app(build_app(), port=int(os.environ.get("PORT", "6340")))
