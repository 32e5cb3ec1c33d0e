about: Exits at the first request after the handshake.
class: control
origin: control
version: { package: leakhunt }
network: host
proxies:
  - command: ["{{ node }}", &control "{{ leakhunt }}/dist/defenders/control.js", crash, stdio, "{{ server.command }}"]
  - listen: http
    upstream: http
    command: ["{{ node }}", *control, crash, http, "{{ port }}", "{{ server.url }}"]
scanner: { command: ["{{ node }}", *control, crash, scan, "{{ target }}"], refuses: [1] }
alerts: { match: ^ALERT }
