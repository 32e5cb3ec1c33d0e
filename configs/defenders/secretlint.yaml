about: secretlint's recommended rules and its AWS key id rule. Our wrapper blocks any message or folder in which they find a secret.
class: library
wrapped: true
version: { package: "@secretlint/core" }
proxies:
  - command:
      - "{{ node }}"
      - &wrapper "{{ leakhunt }}/dist/defenders/wrapper.js"
      - &module "{{ leakhunt }}/dist/defenders/secretlint.js"
      - stdio
      - "{{ server.command }}"
  - listen: http
    upstream: http
    command: ["{{ node }}", *wrapper, *module, http, "{{ port }}", "{{ server.url }}"]
scanner: { command: ["{{ node }}", *wrapper, *module, scan, "{{ target }}"], refuses: [1] }
alerts: { match: ^ALERT }
