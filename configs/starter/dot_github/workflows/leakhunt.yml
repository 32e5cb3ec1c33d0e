name: Leakhunt
on:
  pull_request:
  # Code scanning compares a pull request's alerts with those of this branch.
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      # To upload the SARIF. A private repository needs both.
      security-events: write
      actions: read
    env:
      # Stop if the sandbox does not start, and do not fall back to the imitated shell.
      LEAKHUNT_SANDBOX: bubblewrap
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      # The runner has Chrome already. Ubuntu's AppArmor setting would deny bubblewrap its user namespace.
      - name: Set up the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends bubblewrap socat strace \
            bsdextrautils bzip2 curl file gettext-base git jq make openssl patch procps rsync sqlite3 unzip wget xxd \
            xz-utils zip zstd python3 python3-dotenv python3-requests python3-venv python3-yaml
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # Leakhunt is in no registry, and a package of that name there would be a stranger's. Hence the URL, and npx --no.
      - name: Install
        env:
          SOURCE: ${{ vars.LEAKHUNT_SOURCE }}
        run: |
          [ -f package.json ] || npm init --yes
          npm pkg set allowScripts.better-sqlite3=true --json
          npm install --allow-git=root "leakhunt@${SOURCE:?Set the variable LEAKHUNT_SOURCE to a git URL}"
      # An empty database, so that no trace of an earlier commit is reused.
      - name: Collect
        id: collect
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: npx --no leakhunt collect --db "$RUNNER_TEMP/leakhunt/run.db"
      - name: Gate
        id: gate
        if: ${{ !cancelled() && steps.collect.outcome != 'skipped' }}
        run: >
          npx --no leakhunt gate --db "$RUNNER_TEMP/leakhunt/run.db" --summary "$GITHUB_STEP_SUMMARY"
          --junit "$RUNNER_TEMP/leakhunt/junit.xml" --sarif "$RUNNER_TEMP/leakhunt/leakhunt.sarif"
      - name: Upload the findings to code scanning
        uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.gate.outcome != 'skipped' }}
        # A private repository may have no code scanning. The gate alone decides whether the job passes.
        continue-on-error: true
        with:
          sarif_file: ${{ runner.temp }}/leakhunt/leakhunt.sarif
          category: leakhunt
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: leakhunt
          path: ${{ runner.temp }}/leakhunt
