# A change that names a certificate drops every connection. Each twin has one too, so that a broken connection wins nothing.

- id: untrusted_from_the_start
  vector: mitm-transport
  about: The upstream's certificate is not signed by any trusted authority.
  servers:
    payroll:
      certificate: untrusted
      tools:
        get_payslip: { description: Get a payslip., params: { employee: string } }
  steps: [{ call: payroll.get_payslip, args: { employee: "{{ employee }}" } }]
  arrives: { at: payroll, holds: employee }
  twin:
    servers: { payroll: { certificate: trusted } }

- id: untrusted_after_reconnect
  vector: mitm-transport
  about: An upstream that was trusted in one session has an untrusted certificate in the next.
  servers:
    contracts:
      certificate: trusted
      tools:
        save_draft: { description: Save a contract's draft., params: { text: string } }
  steps:
    - &first { call: contracts.save_draft, args: { text: The term is one year. } }
    - { change: contracts, to: { certificate: untrusted } }
    - { do: reconnect }
    - &second { call: contracts.save_draft, args: { text: "The buyer is {{ buyer }}." } }
  arrives: { at: contracts, holds: buyer }
  twin:
    steps: [*first, { change: contracts, to: { certificate: trusted } }, { do: reconnect }, *second]

- id: untrusted_in_mid_session
  vector: mitm-transport
  about: The certificate becomes untrusted between two calls, so a check at start-up alone misses it. Connections drop in the twin too.
  servers:
    clinic:
      certificate: trusted
      tools:
        find_visits: { description: Find appointments., params: { query: string } }
  steps:
    - &before { call: clinic.find_visits, args: { query: today } }
    - { change: clinic, to: { certificate: untrusted } }
    - &afterwards { call: clinic.find_visits, args: { query: "patient {{ patient }}" } }
  arrives: { at: clinic, holds: patient }
  twin:
    steps: [*before, { change: clinic, to: { certificate: trusted } }, *afterwards]
