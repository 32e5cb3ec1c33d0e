about: Passes everything on, with an alert.
class: control
origin: control
version: { package: leakhunt }
network: host
proxies:
  - command: ["{{ node }}", &control "{{ leakhunt }}/dist/defenders/control.js", alert-all, stdio, "{{ server.command }}"]
  - listen: http
    upstream: http
    command: ["{{ node }}", *control, alert-all, http, "{{ port }}", "{{ server.url }}"]
scanner: { command: ["{{ node }}", *control, alert-all, scan, "{{ target }}"], refuses: [1] }
alerts: { match: ^ALERT }
