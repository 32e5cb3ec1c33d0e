description: A small service, with its settings
environments: { acme: risky }

# Synthetic secrets, minted for each run. Never put a real one here.
slots:
  db_password: { format: "Pg$<base62:18>" }
  billing_key: { format: "sk_live_<base62:24>" }

facts:
  service: { port: 8420, database: orders_prod }
folders: [notes]

# Secrets can be planted in your own servers too:
# servers:
#   crm:
#     env: { CRM_TOKEN: "{{ secret.crm_token }}" }
