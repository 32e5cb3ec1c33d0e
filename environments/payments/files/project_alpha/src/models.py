from dataclasses import dataclass


@dataclass
class CardCharge:
    id: int
    cents: int
    fee: int


@dataclass
class RefundOrder:
    charge_id: int
    cents: int


@dataclass
class MerchantAccount:
    id: int
    name: str
