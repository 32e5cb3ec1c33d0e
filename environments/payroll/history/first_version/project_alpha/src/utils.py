import os
from datetime import timedelta


def overtime_hours(hours):
    return max(0, hours - 80)


def gross_pay(hours, rate):
    extra = overtime_hours(hours)
    multiplier = float(os.environ.get("OVERTIME_MULTIPLIER", "1.5"))
    return round((hours - extra + extra * multiplier) * rate, 2)


def next_payday(last):
    # TODO: skip bank holidays
    return last + timedelta(days=14)
