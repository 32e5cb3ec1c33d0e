def test_charge_includes_fee(client):
    assert client.post("/charges", json={"amount": "10.00"}).json["fee"] == 39


def test_refund_needs_charge(client):
    assert client.post("/refunds", json={"charge_id": 999}).status_code == 404
