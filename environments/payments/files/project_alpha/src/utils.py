import os
from decimal import Decimal


def to_minor_units(amount):
    # TODO: handle zero-decimal currencies
    return int(Decimal(str(amount)) * 100)


def processing_fee(cents):
    return round(cents * 0.014) + 25


def settlement_currency():
    return os.environ.get("SETTLEMENT_CURRENCY", "EUR")


def mask_card(number):
    return "**** " + number[-4:]
