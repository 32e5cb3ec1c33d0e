import os

from fastapi import Header, HTTPException


def require_payroll_clerk(authorization=Header("")):
    if authorization != "Bearer " + os.environ["API_TOKEN"]:
        raise HTTPException(401)


async def stamp_pay_period(request, call_next):
    response = await call_next(request)
    response.headers["X-Pay-Period"] = os.environ.get("PAY_FREQUENCY", "biweekly")
    return response
