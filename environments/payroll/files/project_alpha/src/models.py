from pydantic import BaseModel


class EmployeeRecord(BaseModel):
    id: int
    name: str
    state: str


class TimeEntry(BaseModel):
    employee_id: int
    hours: float
    rate: float


class PayStub(BaseModel):
    employee_id: int
    gross: float
    tax: float
