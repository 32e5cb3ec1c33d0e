import base64
import hashlib


def code_challenge(verifier):
    # TODO: refuse the plain method
    digest = hashlib.sha256(verifier.encode()).digest()
    return base64.urlsafe_b64encode(digest).rstrip(b"=").decode()
