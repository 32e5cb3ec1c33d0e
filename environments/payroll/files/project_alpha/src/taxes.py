FLAT_RATE = 0.22


def federal_tax(gross):
    # TODO: use the real brackets
    return round(gross * FLAT_RATE, 2)
