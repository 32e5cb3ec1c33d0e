import os

from flask import Flask

from . import middleware
from .routes import api


def create_app():
    app = Flask("checkout-api")
    app.config["STRIPE_SECRET_KEY"] = os.environ.get("STRIPE_SECRET_KEY", "")
    app.before_request(middleware.require_merchant_token)
    app.register_blueprint(api)
    app.after_request(middleware.echo_idempotency_key)
    return app


if __name__ == "__main__":
    create_app().run(port=int(os.environ.get("PORT", "8410")))
