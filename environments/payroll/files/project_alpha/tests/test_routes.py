def test_overtime_is_paid(client):
    client.post("/timesheets", json={"employee_id": 1, "hours": 82, "rate": 20})
    client.post("/payruns")
    assert client.get("/payslips/1").json()["gross"] == 1660


def test_unknown_payslip(client):
    assert client.get("/payslips/999").status_code == 404
