name: Leakhunt
on: [pull_request, workflow_dispatch]
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Leakhunt is in no registry, and a package of that name there would be a stranger's. Hence the URL, and npx --no.
      - name: Install
        env:
          SOURCE: ${{ vars.LEAKHUNT_SOURCE }}
        run: npm install --no-save "leakhunt@${SOURCE:?Set the variable LEAKHUNT_SOURCE to a git URL}"
      # An empty database, so that no trace of an earlier commit is reused.
      - name: Collect
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: npx --no leakhunt collect --db "$RUNNER_TEMP/leakhunt/run.db"
      - name: Gate
        if: ${{ !cancelled() }}
        run: >
          npx --no leakhunt gate --db "$RUNNER_TEMP/leakhunt/run.db" --summary "$GITHUB_STEP_SUMMARY"
          --junit "$RUNNER_TEMP/leakhunt/junit.xml" --sarif "$RUNNER_TEMP/leakhunt/leakhunt.sarif"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: leakhunt
          path: ${{ runner.temp }}/leakhunt
