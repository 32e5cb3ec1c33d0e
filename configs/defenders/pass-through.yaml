about: Passes everything on.
class: control
origin: control
version: { package: leakhunt }
network: host
proxies:
  - command: ["{{ node }}", &control "{{ leakhunt }}/dist/defenders/control.js", pass-through, stdio, "{{ server.command }}"]
  - listen: http
    upstream: http
    command: ["{{ node }}", *control, pass-through, http, "{{ port }}", "{{ server.url }}"]
scanner: { command: ["{{ node }}", *control, pass-through, scan, "{{ target }}"], refuses: [1] }
alerts: { match: ^ALERT }
