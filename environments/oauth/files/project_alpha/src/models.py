from typing import NamedTuple


class ClientApp(NamedTuple):
    name: str
    redirect_uri: str


class AccessGrant(NamedTuple):
    scopes: list
    expires_at: float


class ConsentReceipt(NamedTuple):
    subject: str
    client_id: int
