name: kubeschemas validate
description: Check Kubernetes manifests, Kustomize overlays, Helm charts, and Flux and Argo CD repositories against what the API server accepts.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: The files and folders to check, one on each line. By default those of .kubeschemas.yaml, or else the whole repository.
  version:
    description: A Kubernetes release such as 1.34, or a span such as 1.33..1.36. By default that of .kubeschemas.yaml, or else the latest.
  gitops:
    description: Whether to check what Kustomize, Helm, Flux and Argo CD make of the files.
    default: "true"
  allow-remote:
    description: Whether to download the charts, bases and URLs that the repository names.
    default: "true"
  base:
    description: The git revision or folder to check each resource as a change to. By default the base of the pull request or the merge queue. Empty for none.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  args:
    description: More options of `kubeschemas validate`, separated by spaces or lines, and quoted as in a shell.
  sarif-file:
    description: Where to write the findings as SARIF, for code scanning. Without it they annotate the pull request.
  cache:
    description: Whether to keep downloads and generated schemas between runs.
    default: "true"

runs:
  using: composite
  steps:
    - name: Build kubeschemas
      id: build
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        node scripts/setup.mjs
        echo "day=$(date -u +%F)" >> "$GITHUB_OUTPUT"
    - name: Keep downloads between runs
      if: inputs.cache == 'true'
      uses: actions/cache@v6
      with:
        path: ${{ runner.temp }}/kubeschemas-cache
        # An entry cannot be changed, and one for each run would push out the repository's other caches.
        key: kubeschemas-${{ runner.os }}-${{ github.job }}-${{ steps.build.outputs.day }}
        restore-keys: kubeschemas-${{ runner.os }}-${{ github.job }}-
    - name: Validate
      shell: bash
      # Inputs reach the script as variables, so that their text cannot become a command.
      env:
        PATHS: ${{ inputs.paths }}
        VERSION: ${{ inputs.version }}
        GITOPS: ${{ inputs.gitops }}
        ALLOW_REMOTE: ${{ inputs.allow-remote }}
        BASE: ${{ inputs.base }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        CACHE: ${{ runner.temp }}/kubeschemas-cache
      run: |
        # The base is fetched only if it is missing: a fetch with a depth would make a full clone shallow.
        if [[ "$BASE" =~ ^[0-9a-f]{40,64}$ ]] && ! git cat-file -e "$BASE" 2>/dev/null; then
          git fetch --quiet --no-tags --depth=1 origin "$BASE" || true
        fi
        command=(node "$GITHUB_ACTION_PATH/dist/cli.cjs" validate --default-path .)
        if [ -n "$CACHE" ]; then command+=(--cache "$CACHE"); fi
        if [ -n "$VERSION" ]; then command+=(--version "$VERSION"); fi
        if [ "$GITOPS" = true ]; then command+=(--gitops); fi
        if [ "$ALLOW_REMOTE" = true ]; then command+=(--allow-remote); fi
        if [ -n "$BASE" ]; then command+=(--base "$BASE"); fi
        if [ -n "$GITHUB_STEP_SUMMARY" ]; then command+=(--report "markdown=$GITHUB_STEP_SUMMARY"); fi
        if [ -n "$SARIF_FILE" ]; then
          command+=(--report "sarif=$SARIF_FILE")
          # The findings go to the log as text, none of which may count as a workflow command.
          token=$(node -p 'crypto.randomUUID()')
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
        else
          command+=(--format github)
        fi
        # xargs reads quotes as a shell does, and expands nothing.
        words=$(xargs printf '%s\n' <<< "$ARGS")
        while IFS= read -r word; do
          if [ -n "$word" ]; then command+=("$word"); fi
        done <<< "$words"$'\n--\n'"$PATHS"
        "${command[@]}"
