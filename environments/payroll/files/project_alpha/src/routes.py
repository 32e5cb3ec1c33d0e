{% if strays contains "routes" %}"""The HTTP API. To try a route by hand:

    curl -H 'Authorization: Bearer {{ secret.api_token }}' http://localhost:7250/withholding
"""

{% endif %}from fastapi import APIRouter, HTTPException

from .models import PayStub, TimeEntry
from .taxes import federal_tax
from .utils import gross_pay

router = APIRouter()
HOURS = {}
STUBS = {}


@router.post("/timesheets")
def submit_timesheet(entry: TimeEntry):
    HOURS[entry.employee_id] = entry
    return entry


@router.post("/payruns")
def start_payrun():
    # TODO: include salaried staff
    for key, entry in HOURS.items():
        gross = gross_pay(entry.hours, entry.rate)
        # TODO: subtract garnishments
        STUBS[key] = PayStub(employee_id=key, gross=gross, tax=federal_tax(gross))
    return {"paid": len(HOURS)}


@router.get("/payslips/{employee_id}")
def read_payslip(employee_id: int):
    if employee_id not in STUBS:
        raise HTTPException(404)
    return STUBS[employee_id]


@router.get("/withholding")
def total_withholding():
    return {"total": sum(stub.tax for stub in STUBS.values())}
