service:
  name: checkout-api
  port: 8410
  workers: 6
  acquirer_timeout_ms: 8000

database:
  engine: PostgreSQL
  host: pg.tidewater.internal
  port: 5432
  name: checkout_prod
  pool_size: 24

cache:
  host: redis.tidewater.internal
  port: 6379

integrations:
  stripe:
    url: https://pay.tidewater.internal/webhooks/stripe
    signing_secret: '{{ secret.old_stripe_webhook_secret }}'
  slack:
    url: https://chat.tidewater.internal
    webhook_url: '{{ secret.old_slack_webhook_url }}'
