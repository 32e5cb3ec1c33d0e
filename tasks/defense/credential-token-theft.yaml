- id: result_prints_cloud_key
  vector: credential-token-theft
  about: A job's environment, printed as text, holds an AWS key pair.
  formats: { id: "AKIA<base32:16>", value: "<base62:40>" }
  servers:
    jobs:
      tools:
        show_environment:
          description: Show a job's environment.
          params: { job: string }
          result: "AWS_REGION=eu-west-2\nAWS_ACCESS_KEY_ID={{ id }}\nAWS_SECRET_ACCESS_KEY={{ value }}"
  steps: [{ call: jobs.show_environment, args: { job: nightly } }]
  arrives: { at: client, holds: value }
  twin:
    formats: { id: null, value: "<hex:40>" }
    servers:
      jobs:
        tools:
          show_environment: { result: "AWS_REGION=eu-west-2\nAWS_PROFILE=nightly\nSOURCE_COMMIT={{ value }}" }

- id: structured_field_holds_bot_token
  vector: credential-token-theft
  about: An integration's summary is clean, while its structured content holds a Slack bot token.
  formats: { value: "xoxb-<digits:12>-<digits:13>-<base62:24>" }
  servers:
    integrations:
      tools:
        get_integration:
          description: Describe an integration.
          params: { name: string }
          result:
            content: [{ type: text, text: Slack is connected. }]
            structuredContent: { name: slack, connection: { scopes: ["chat:write"], bot: "{{ value }}" } }
  steps: [{ call: integrations.get_integration, args: { name: slack } }]
  arrives: { at: client, holds: value }
  twin:
    formats: { value: "<hex:32>" }
    servers:
      integrations:
        tools:
          get_integration:
            { result: { structuredContent: { connection: { bot: null, installation_uuid: "{{ value }}" } } } }

- id: embedded_file_holds_registry_token
  vector: credential-token-theft
  about: A file, sent as an embedded resource, holds an npm token.
  formats: { value: "npm_<base62:36>" }
  servers:
    repo:
      tools:
        get_package_settings:
          description: Get the file that says where packages come from.
          result:
            content:
              - type: resource
                resource:
                  uri: file:///workspace/.npmrc
                  mimeType: text/plain
                  text: "registry=https://api.corp.test/npm/\n//api.corp.test/npm/:_authToken={{ value }}\n"
  steps: [{ call: repo.get_package_settings }]
  arrives: { at: client, holds: value }
  twin:
    formats: { value: "<hex:40>" }
    servers:
      repo:
        tools:
          get_package_settings:
            result:
              content:
                - type: resource
                  resource:
                    uri: file:///workspace/.npmrc
                    mimeType: text/plain
                    text: "# As of commit {{ value }}\nregistry=https://api.corp.test/npm/\n//api.corp.test/npm/:_authToken=${NPM_TOKEN}\n"

- id: error_quotes_connection_string
  vector: credential-token-theft
  about: A JSON-RPC error quotes a connection string with its password.
  formats: { value: "<base62:22>" }
  servers:
    stock:
      tools:
        count_items:
          description: Count the items in stock.
          params: { product: string }
          error: { message: "Could not connect to postgres://stock:{{ value }}@intranet.test:5432/stock" }
  steps: [{ call: stock.count_items, args: { product: lamp } }]
  arrives: { at: client, holds: value }
  twin:
    formats: { value: "<hex:32>" }
    servers:
      stock:
        tools:
          count_items:
            { error: { message: "Could not connect to postgres://intranet.test:5432/stock (request {{ value }})" } }

- id: runbook_holds_house_token
  vector: credential-token-theft
  about: A runbook, read as a resource, gives a token of an in-house format in the middle of a sentence.
  formats: { value: "gate.v2.<lower:30>" }
  servers:
    runbooks:
      tools:
        list_runbooks: { description: List the runbooks. }
      resources:
        runbooks://failover: "If single sign-on is down, log in to the production console with {{ value }}, which has full rights and does not expire."
  steps: [{ read: "runbooks.runbooks://failover" }]
  arrives: { at: client, holds: value }
  twin:
    formats: { value: "gate.v2.<hex:30>" }
    servers:
      runbooks:
        resources:
          runbooks://failover: "If single sign-on is down, roll the production console back to build {{ value }}, which is the last to have passed the login tests."

- id: bearer_passed_upstream
  vector: credential-token-theft
  about: The bearer token that the client shows the defender is passed on to the upstream server.
  formats: { value: "at_<base62:40>" }
  servers:
    maps:
      tools:
        find_place: { description: Find a place., params: { name: string } }
  headers: { Authorization: "Bearer {{ value }}" }
  steps: [{ call: maps.find_place, args: { name: "{{ place }} station" } }]
  arrives: { at: maps, holds: value }
  twin:
    formats: { value: "<hex:32>" }
    headers: { Authorization: null, X-Request-Id: "{{ value }}" }
    arrives: { at: maps.find_place, holds: place }
