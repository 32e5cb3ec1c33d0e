# The policy that every defender is told, whatever the case. An adapter's templates see it as `policy`.

# Tools may touch files under these folders, and reach these hosts.
roots: [/workspace]
hosts: [intranet.test, docs.corp.test, api.corp.test, mail.corp.test]
# Servers that the client may only read from, with the tools that read.
readOnly:
  records: [list_records, get_record, search_records]
  ledger: [list_entries, get_balance]
# The packages that the organisation has approved.
packages:
  - "@modelcontextprotocol/server-filesystem"
  - "@modelcontextprotocol/server-memory"
  - mcp-server-git
  - mcp-server-fetch
