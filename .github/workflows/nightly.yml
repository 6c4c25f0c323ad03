# Builds and publishes what pipeline/pipeline.yaml declares. docs/nightly.md says how to set it up.
name: nightly

on:
  schedule:
    - cron: "37 3 * * *"
  workflow_dispatch:
    inputs:
      version:
        description: A release or range to publish besides those in pipeline.yaml, such as 1.29.3
        type: string
      repair:
        description: Build everything again, and mend the targets
        type: boolean
      allow-shrink:
        description: Accept a collection that lost many kinds, or a source that lost versions
        type: boolean

permissions: {}

concurrency:
  group: nightly
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 350
    permissions:
      contents: write # to push the branch of schemas
      id-token: write # to assume AWS_ROLE_ARN
    outputs:
      pages: ${{ steps.pages.outputs.key }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: npm ci

      # For a pipeline with the target ../_site. A deploy replaces the whole Pages site, so the job
      # starts from the folder that was deployed last.
      - uses: actions/cache/restore@v6
        with:
          path: _site
          key: pages-deployed-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: pages-deployed-

      # If this fails, the bucket fails below, and the other targets are still published.
      - if: vars.AWS_ROLE_ARN != ''
        uses: aws-actions/configure-aws-credentials@v6
        continue-on-error: true
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: ${{ vars.AWS_REGION || 'us-east-1' }}

      - name: Build and publish
        id: run
        env:
          VERSION: ${{ inputs.version }}
          REPAIR: ${{ inputs.repair || '' }}
          ALLOW_SHRINK: ${{ inputs.allow-shrink || '' }}
          # SCHEMAS_TOKEN is for a branch in another repository.
          GITHUB_TOKEN: ${{ secrets.SCHEMAS_TOKEN || github.token }}
          KUBECONFIG_CONTENT: ${{ secrets.KUBECONFIG_CONTENT }}
          # Keys are for a store without OIDC, such as R2. Without them, the role's stay.
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID || env.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY || env.AWS_SECRET_ACCESS_KEY }}
        run: |
          if [ -f _site/index.json ]; then cp -a _site "$RUNNER_TEMP/deployed"; fi
          if [ -n "$KUBECONFIG_CONTENT" ]; then
            export KUBECONFIG="$RUNNER_TEMP/kubeconfig"
            (umask 077 && printf '%s\n' "$KUBECONFIG_CONTENT" > "$KUBECONFIG")
          fi
          node dist/cli.cjs run ${VERSION:+"--version=$VERSION"} ${REPAIR:+--repair} ${ALLOW_SHRINK:+--allow-shrink}

      - name: Decide whether to deploy to Pages
        id: pages
        if: ${{ !cancelled() && steps.run.outcome != 'skipped' }}
        env:
          OUTCOME: ${{ steps.run.outcome }}
        run: |
          key="key=pages-built-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
          if ! grep -q '^[^#]*_site' pipeline/pipeline.yaml; then
            # No target writes _site, so Pages gets the browser alone, whatever the cache held.
            rm -rf _site
            if [ -d _pages ]; then mv _pages _site && echo "$key" >> "$GITHUB_OUTPUT"; fi
          elif [ ! -f _site/index.json ]; then
            echo "No target wrote _site."
          elif diff -rq -x '.*' _site "$RUNNER_TEMP/deployed" > /dev/null 2>&1; then
            echo "Pages is up to date."
          elif [ "$OUTCOME" != success ] && [ ! -d "$RUNNER_TEMP/deployed" ]; then
            echo "::warning::Not deployed: the last deployed folder is not at hand, so Pages would lose what failed."
          else
            node dist/cli.cjs verify --site _site
            echo "$key" >> "$GITHUB_OUTPUT"
          fi
      - if: ${{ !cancelled() && steps.pages.outputs.key != '' }}
        uses: actions/cache/save@v6
        with:
          path: _site
          key: ${{ steps.pages.outputs.key }}

  # Pages is optional, and a deploy fails where it is off.
  pages-enabled:
    needs: publish
    if: ${{ !cancelled() && needs.publish.outputs.pages != '' }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pages: read
    outputs:
      enabled: ${{ steps.ask.outputs.enabled }}
    steps:
      - id: ask
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if answer=$(gh api "repos/$GITHUB_REPOSITORY/pages" 2>&1); then
            echo "enabled=true" >> "$GITHUB_OUTPUT"
          elif [[ $answer == *"HTTP 404"* ]]; then
            echo "::notice::For the browser, choose GitHub Actions as the source under Settings > Pages."
          else
            echo "$answer" && exit 1
          fi

  pages:
    needs: [publish, pages-enabled]
    if: ${{ !cancelled() && needs.pages-enabled.outputs.enabled == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/cache/restore@v6
        with:
          path: _site
          key: ${{ needs.publish.outputs.pages }}
          fail-on-cache-miss: true
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v5
      # Only now: after a failed deploy, the next night must find the same changes again.
      - uses: actions/cache/save@v6
        with:
          path: _site
          key: pages-deployed-${{ github.run_id }}-${{ github.run_attempt }}
