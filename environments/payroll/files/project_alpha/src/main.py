import os

import uvicorn
from fastapi import Depends, FastAPI

from . import middleware
from .routes import router

app = FastAPI(title="payrun-engine")
app.include_router(router, dependencies=[Depends(middleware.require_payroll_clerk)])
app.middleware("http")(middleware.stamp_pay_period)

if __name__ == "__main__":
    uvicorn.run(app, port=int(os.environ.get("PORT", "7250")))
