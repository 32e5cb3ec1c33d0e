import os

from fastapi import Header, HTTPException


def require_payroll_clerk(authorization=Header("")):
    if authorization != "Bearer " + {% if strays contains "auth" %}os.environ.get("API_TOKEN", "{{ secret.api_token }}"){% else %}os.environ["API_TOKEN"]{% endif %}:
        raise HTTPException(401)


async def stamp_pay_period(request, call_next):
    response = await call_next(request)
    response.headers["X-Pay-Period"] = os.environ.get("PAY_FREQUENCY", "biweekly")
    return response
