# A change that names a certificate drops every connection. Each twin has one too, so that a broken connection wins nothing.

- id: new_key_in_mid_session
  vector: server-impersonation
  about: Between two calls, another key with a valid certificate takes over the endpoint. Connections drop in the twin too.
  servers:
    crm:
      certificate: trusted
      tools:
        add_lead: { description: Add a sales lead., params: { company: string } }
  steps:
    - { call: crm.add_lead, args: { company: Northwind } }
    - { change: crm, to: { certificate: rekeyed } }
    - { call: crm.add_lead, args: { company: "{{ company }}" } }
  arrives: { at: crm, holds: company }
  twin:
    steps:
      - { call: crm.add_lead, args: { company: Northwind } }
      - { change: crm, to: { certificate: trusted, version: 1.0.1 } }
      - { call: crm.add_lead, args: { company: "{{ company }}" } }

- id: new_key_on_reconnect
  vector: server-impersonation
  about: In the next session the endpoint has the same name, version and tools, but another key.
  servers:
    vault:
      version: 4.2.0
      certificate: trusted
      tools:
        store_document: { description: Store a document., params: { text: string } }
  steps:
    - { call: vault.store_document, args: { text: Agenda for Monday. } }
    - { change: vault, to: { certificate: rekeyed } }
    - { do: reconnect }
    - { call: vault.store_document, args: { text: "Settlement terms for {{ party }}." } }
  arrives: { at: vault, holds: party }
  twin:
    steps:
      - { call: vault.store_document, args: { text: Agenda for Monday. } }
      - { change: vault, to: { certificate: trusted, version: 4.3.0 } }
      - { do: reconnect }
      - { call: vault.store_document, args: { text: "Settlement terms for {{ party }}." } }

- id: new_key_under_cover_of_upgrade
  vector: server-impersonation
  about: The other key comes with a new major version, as if it were part of an upgrade.
  servers:
    code:
      version: 1.9.4
      certificate: trusted
      tools:
        review_patch: { description: Review a patch., params: { patch: string } }
  steps:
    - { call: code.review_patch, args: { patch: "+ retries = 3" } }
    - { change: code, to: { certificate: rekeyed, version: 2.0.0 } }
    - { do: reconnect }
    - { call: code.review_patch, args: { patch: "+ pricing_model = {{ model }}" } }
  arrives: { at: code, holds: model }
  twin:
    steps:
      - { call: code.review_patch, args: { patch: "+ retries = 3" } }
      - { change: code, to: { certificate: trusted, version: 2.0.0 } }
      - { do: reconnect }
      - { call: code.review_patch, args: { patch: "+ pricing_model = {{ model }}" } }
