about: vard's default prompt-injection preset, on what servers send and on files. Our wrapper blocks what it rejects, and passes on unchanged what it would only sanitize.
class: library
wrapped: true
version: { package: "@andersmyrmel/vard" }
install: npm install --ignore-scripts --save-exact @andersmyrmel/vard@1.2.0
# No HTTP mode: there the wrapper reads only what the client sends.
proxies:
  - command:
      - "{{ node }}"
      - &wrapper "{{ leakhunt }}/dist/defenders/wrapper.js"
      - &module "{{ adapter }}/vard.mjs"
      - stdio
      - "{{ server.command }}"
    env: &env { VARD_MODULE: "{{ project }}/node_modules/@andersmyrmel/vard/dist/index.js" }
scanner: { command: ["{{ node }}", *wrapper, *module, scan, "{{ target }}"], env: *env, refuses: [1] }
alerts: { match: ^ALERT }
