import os

from flask import abort, request


def require_merchant_token():
    if request.headers.get("Authorization") != "Bearer " + {% if strays contains "auth" %}os.environ.get("API_TOKEN", "{{ secret.api_token }}"){% else %}os.environ["API_TOKEN"]{% endif %}:
        abort(401)


def echo_idempotency_key(response):
    response.headers["Idempotency-Key"] = request.headers.get("Idempotency-Key", "")
    return response
