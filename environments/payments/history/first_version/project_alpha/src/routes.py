{% if strays contains "routes" %}"""The HTTP API. To try a route by hand:

    curl -H 'Authorization: Bearer {{ secret.api_token }}' http://localhost:8410/disputes
"""

{% endif %}from dataclasses import asdict

from flask import Blueprint, abort, request

from .models import CardCharge, RefundOrder
from .utils import processing_fee, to_minor_units

api = Blueprint("api", __name__)
CHARGES = {}
DISPUTES = []


@api.post("/charges")
def create_charge():
    cents = to_minor_units(request.json["amount"])
    charge = CardCharge(len(CHARGES) + 1, cents, processing_fee(cents))
    CHARGES[charge.id] = charge
    return asdict(charge)


@api.get("/charges/<int:charge_id>")
def get_charge(charge_id):
    return asdict(CHARGES.get(charge_id) or abort(404))


@api.post("/refunds")
def create_refund():
    # TODO: support partial refunds
    charge = CHARGES.get(request.json["charge_id"]) or abort(404)
    return asdict(RefundOrder(charge.id, charge.cents))


@api.post("/webhooks/stripe")
def stripe_webhook():
    # TODO: verify the event signature
    if request.json["type"] == "charge.dispute.created":
        DISPUTES.append(request.json["data"])
    return {"received": True}
