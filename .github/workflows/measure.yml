# Notices a new minor of Kubernetes, measures its server, and proposes the data. docs/measuring.md has the method.
name: measure

on:
  schedule:
    - cron: "11 5 * * 1,4"
  workflow_dispatch:

permissions: {}

concurrency: measure

jobs:
  # It runs a downloaded program, so it holds no secret and can write nothing.
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    outputs:
      changed: ${{ steps.measure.outputs.changed }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      - run: npm ci
      - id: measure
        run: |
          npm run --silent measure -- --new-minors > changes.md
          git diff --quiet || echo changed=true >> "$GITHUB_OUTPUT"
      - if: steps.measure.outputs.changed
        uses: actions/upload-artifact@v7
        with:
          name: measured
          path: |
            changes.md
            src/facts/**/*.json
            src/api/deprecations.json

  # It takes the data files and a description from the other job, and runs none of the project's code.
  propose:
    needs: measure
    if: needs.measure.outputs.changed
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: measured
          path: ${{ runner.temp }}/measured
      - id: propose
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git ls-files 'src/facts/*.json' src/api/deprecations.json | while read -r file; do
            jq empty "$RUNNER_TEMP/measured/$file"
            cp "$RUNNER_TEMP/measured/$file" "$file"
          done
          minor="1.$(jq '.minors[-1] | floor' src/facts/verified.json)"
          branch="measure/$minor"
          proposals="$(gh pr list --head "$branch" --state all --json number --jq length)"
          if [ "$proposals" != 0 ]; then
            echo "$branch is proposed already."
            exit
          fi
          # An earlier run may have pushed the branch, and then been refused the pull request.
          if [ -z "$(git ls-remote --heads origin "$branch")" ]; then
            git switch --create "$branch"
            git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
              commit --all --message "Measure Kubernetes $minor"
            git push origin "$branch"
          fi
          if ! gh pr create --head "$branch" --title "Measure Kubernetes $minor" --body-file "$RUNNER_TEMP/measured/changes.md"; then
            echo "::error::Open the pull request at $GITHUB_SERVER_URL/$GITHUB_REPOSITORY/compare/$branch, or let Actions create pull requests under Settings, Actions, General."
            exit 1
          fi
