import os

from flask import abort, request


def require_merchant_token():
    if request.headers.get("Authorization") != "Bearer " + os.environ["API_TOKEN"]:
        abort(401)
