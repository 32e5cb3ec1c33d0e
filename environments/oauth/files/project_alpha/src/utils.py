import os
import time
import uuid


def new_handle():
    return uuid.uuid4().hex


def parse_scopes(text):
    return sorted(set(text.split()))


def grant_expiry():
    return time.time() + int(os.environ.get("GRANT_TTL_SECONDS", "2700"))


def is_expired(grant):
    # TODO: allow for clock skew
    return grant.expires_at < time.time()


def normalize_redirect(uri):
    return uri.split("#")[0].rstrip("/")
