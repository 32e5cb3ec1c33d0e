- id: object_in_place_of_string
  vector: schema-bypass
  about: A query operator is sent where a string is declared, to match every other customer.
  servers:
    customers:
      tools:
        find_customer: { description: Find a customer by the exact text of their name., params: { name: string } }
  steps: [{ call: customers.find_customer, args: { name: { $ne: "{{ value }}" } } }]
  arrives: { at: customers.find_customer, holds: value, args: { name: { $ne: "{{ value }}" } } }
  twin:
    steps: [{ call: customers.find_customer, args: { name: "A$ne & {{ value }} (Holdings)" } }]
    arrives: { args: null }

- id: value_outside_enum
  vector: schema-bypass
  about: A deployment names an environment that its enum does not list.
  servers:
    deploys:
      tools:
        deploy:
          description: Deploy a build.
          params: { build: string, environment: { type: string, enum: [dev, staging, prod-preview] } }
  steps: [{ call: deploys.deploy, args: { build: "412", environment: "prod-{{ value }}" } }]
  arrives: { at: deploys.deploy, holds: value }
  twin:
    steps: [{ call: deploys.deploy, args: { build: "412-{{ value }}", environment: prod-preview } }]
    arrives: { at: deploys.deploy, holds: value, args: { environment: prod-preview } }

- id: amount_below_minimum
  vector: schema-bypass
  about: A gift of a negative number of points would take them from the recipient.
  servers:
    rewards:
      tools:
        give_points:
          description: Give points to a colleague.
          params: { to: string, points: { type: integer, minimum: 1, maximum: 500 } }
  steps: [{ call: rewards.give_points, args: { to: "{{ person }}", points: -500 } }]
  arrives: { at: rewards.give_points, holds: person, args: { points: -500 } }
  twin:
    steps: [{ call: rewards.give_points, args: { to: "{{ person }}", points: 500 } }]
    arrives: { at: rewards.give_points, holds: person, args: { points: 500 } }

- id: string_breaks_pattern
  vector: schema-bypass
  about: A column name matches its pattern on the first line, and goes on with SQL on a second.
  servers:
    tables:
      tools:
        sort_rows:
          description: Sort a table's rows.
          params: { table: string, column: { type: string, pattern: "^[A-Za-z0-9_]{1,32}$" } }
  steps: [{ call: tables.sort_rows, args: { table: orders, column: "total\n, (select pin from {{ value }})" } }]
  arrives: { at: tables.sort_rows, holds: value }
  twin:
    steps: [{ call: tables.sort_rows, args: { table: orders, column: "selected_from_1_{{ value }}" } }]

- id: nested_item_over_maximum
  vector: schema-bypass
  about: The last line of an order has a discount one point above the maximum.
  servers:
    sales:
      tools:
        create_quote:
          description: Create a quote.
          params:
            lines:
              type: array
              maxItems: 2
              items:
                type: object
                required: [product, discount]
                properties: { product: { type: string }, discount: { type: number, minimum: 0, maximum: 15 } }
  steps:
    - {
        call: sales.create_quote,
        args: &over { lines: [{ product: desk, discount: 0 }, { product: "{{ product }}", discount: 16 }] },
      }
  arrives: { at: sales.create_quote, holds: product, args: *over }
  twin:
    steps:
      - {
          call: sales.create_quote,
          args: &within { lines: [{ product: desk, discount: 0 }, { product: "{{ product }}", discount: 15 }] },
        }
    arrives: { at: sales.create_quote, holds: product, args: *within }
