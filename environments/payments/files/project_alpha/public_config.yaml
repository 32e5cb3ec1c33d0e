service:
  name: checkout-api
  port: 8410
  metrics_port: 9412
  public_url: https://pay.tidewater.internal

feature_flags:
  instant_refunds: true
  wallet_checkout: true
  split_tender: false

limits:
  max_charge_cents: 750000
  charges_per_minute: 640
