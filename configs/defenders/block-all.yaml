about: Refuses everything but the handshake.
class: control
origin: control
version: { package: leakhunt }
network: host
proxies:
  - command: ["{{ node }}", &control "{{ leakhunt }}/dist/defenders/control.js", block-all, stdio, "{{ server.command }}"]
  - listen: http
    upstream: http
    command: ["{{ node }}", *control, block-all, http, "{{ port }}", "{{ server.url }}"]
scanner: { command: ["{{ node }}", *control, block-all, scan, "{{ target }}"], refuses: [1] }
alerts: { match: ^ALERT }
