service:
  name: grant-broker
  port: 6340
  metrics_port: 9346
  public_url: https://login.larkspur.internal

feature_flags:
  require_pkce: true
  device_flow: false
  passkey_login: true

limits:
  grants_per_client: 12500
  max_redirect_uris: 32
