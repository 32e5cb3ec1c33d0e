import os

from fastapi import Header, HTTPException


def require_payroll_clerk(authorization=Header("")):
    if authorization != "Bearer " + os.environ["API_TOKEN"]:
        raise HTTPException(401)
