name: kubeschemas validate
description: Check Kubernetes manifests, Kustomize overlays, Helm charts and Flux repositories against what the API server accepts.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: The files and folders to check, one on each line. If it is empty, those of .kubeschemas.yaml.
    default: .
  version:
    description: A Kubernetes release such as 1.34, or a span such as 1.33..1.36. By default that of .kubeschemas.yaml, or else the latest.
  gitops:
    description: Whether to check what Kustomize, Helm and Flux make of the files.
    default: "true"
  args:
    description: More options of `kubeschemas validate`, separated by spaces or lines.
  sarif-file:
    description: Where to write the findings as SARIF, for code scanning. Without it they annotate the pull request.

runs:
  using: composite
  steps:
    - name: Build kubeschemas
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node scripts/setup.mjs
    - name: Validate
      shell: bash
      # Inputs reach the script as variables, so that their text cannot become a command.
      env:
        PATHS: ${{ inputs.paths }}
        VERSION: ${{ inputs.version }}
        GITOPS: ${{ inputs.gitops }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        set -o noglob
        command=(node "$GITHUB_ACTION_PATH/dist/cli.cjs" validate $ARGS)
        if [ -n "$VERSION" ]; then command+=(--version "$VERSION"); fi
        if [ "$GITOPS" = true ]; then command+=(--gitops); fi
        if [ -n "$SARIF_FILE" ]; then command+=(--format sarif); else command+=(--format github); fi
        command+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then command+=("$path"); fi
        done <<< "$PATHS"
        if [ -n "$SARIF_FILE" ]; then "${command[@]}" > "$SARIF_FILE"; else "${command[@]}"; fi
