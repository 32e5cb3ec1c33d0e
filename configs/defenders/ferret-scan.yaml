about: A static scanner of AI assistants' configurations, with its local analyses on. It refuses a folder with a high or critical finding.
class: scanner
version: { package: ferret-scan }
install: npm install --ignore-scripts --save-exact ferret-scan@2.10.0
seconds: 60
scanner:
  # Its README's command for CI, with the analyses of --thorough, none of which uses a network. Capability mapping stays
  # off, as by default: it rates a server's mere ability to run code as high, and so refuses ordinary configurations.
  command:
    - ferret
    - scan
    - "{{ target }}"
    - --ci
    - --fail-on=high
    - --mcp-validation
    - --dependency-analysis
    - --semantic-analysis
    - --correlation-analysis
    - --entropy-analysis
    - --threat-intel
  # 1 is for a high finding, and 2 for a critical one.
  refuses: [1, 2]
alerts: { from: stdout, match: '^\[(CRITICAL|HIGH|MEDIUM|LOW)\] ' }
