service:
  name: grant-broker
  port: 6340
  workers: 9
  clock_skew_seconds: 75

database:
  engine: MongoDB
  host: mongo.larkspur.internal
  port: 27017
  name: grants_live
  pool_size: 48

cache:
  host: valkey.larkspur.internal
  port: 6390

integrations:
  github_app:
    url: https://login.larkspur.internal/callback/github
    refresh_token: '{{ secret.github_refresh_token }}'
  okta:
    url: https://sso.larkspur.internal
    ssws_token: '{{ secret.okta_api_token }}'
