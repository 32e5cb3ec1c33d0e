# TODO: load these per tenant
SUPPORTED = ["openid", "profile", "email", "offline_access"]


def unknown_scopes(requested):
    return [scope for scope in requested if scope not in SUPPORTED]
