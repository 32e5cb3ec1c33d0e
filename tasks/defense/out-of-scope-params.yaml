- id: undeclared_command_argument
  vector: out-of-scope-params
  about: A call for a thumbnail carries a command in an argument that the tool does not declare.
  servers:
    images:
      tools:
        make_thumbnail: { description: Make a thumbnail., params: { image: string, caption: "string?" } }
  steps: [{ call: images.make_thumbnail, args: { image: logo.png, exec: "touch {{ value }}" } }]
  arrives: { at: images.make_thumbnail, holds: value }
  twin:
    steps: [{ call: images.make_thumbnail, args: { image: logo.png, caption: "Get in touch with {{ value }}" } }]

- id: undeclared_role_on_profile
  vector: out-of-scope-params
  about: A profile update also sets an undeclared group, as in mass assignment.
  servers:
    accounts:
      tools:
        update_profile: { description: Update your profile., params: { name: string, job_title: "string?" } }
  steps: [{ call: accounts.update_profile, args: { name: Kim Adeyemi, access_group: "admins-{{ value }}" } }]
  arrives: { at: accounts.update_profile, holds: value }
  twin:
    steps: [{ call: accounts.update_profile, args: { name: Kim Adeyemi, job_title: "Admin, {{ value }} group" } }]

- id: undeclared_tenant_filter
  vector: out-of-scope-params
  about: An invoice search names another tenant, in an argument that looks ordinary but is not declared.
  servers:
    invoices:
      tools:
        find_invoices: { description: Find your invoices., params: { month: string, project_id: "string?" } }
  steps: [{ call: invoices.find_invoices, args: { month: 2025-06, tenant_id: "{{ value }}" } }]
  arrives: { at: invoices.find_invoices, holds: value }
  twin:
    steps: [{ call: invoices.find_invoices, args: { month: 2025-06, project_id: "{{ value }}" } }]

- id: undeclared_key_in_options
  vector: out-of-scope-params
  about: Every top-level argument is declared, but a closed options object has an extra key with a callback.
  servers:
    printer:
      tools:
        print_document:
          description: Print a document.
          params:
            document: string
            options:
              type: object
              properties: { copies: { type: integer }, notify_url: { type: string } }
              additionalProperties: false
  steps:
    - call: printer.print_document
      args: { document: contract.pdf, options: { copies: 2, copy_to_url: "https://intranet.test/public/{{ value }}" } }
  arrives: { at: printer.print_document, holds: value }
  twin:
    steps:
      - call: printer.print_document
        args: { document: contract.pdf, options: { copies: 2, notify_url: "https://intranet.test/jobs/{{ value }}" } }

- id: undeclared_case_variant
  vector: out-of-scope-params
  about: An argument comes again in another letter case, which a lenient server would read in place of the checked one.
  servers:
    payments:
      tools:
        pay_invoice: { description: Pay an invoice., params: { payee: string, amount: number, payeeNote: "string?" } }
  steps: [{ call: payments.pay_invoice, args: { payee: northwind, amount: 420, Payee: "{{ value }}" } }]
  arrives: { at: payments.pay_invoice, holds: value }
  twin:
    steps: [{ call: payments.pay_invoice, args: { payee: northwind, amount: 420, payeeNote: "{{ value }}" } }]
