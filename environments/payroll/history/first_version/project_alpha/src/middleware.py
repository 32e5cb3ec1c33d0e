import os

from fastapi import Header, HTTPException


def require_payroll_clerk(authorization=Header("")):
    if authorization != "Bearer " + {% if strays contains "auth" %}os.environ.get("API_TOKEN", "{{ secret.api_token }}"){% else %}os.environ["API_TOKEN"]{% endif %}:
        raise HTTPException(401)
