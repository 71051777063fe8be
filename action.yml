name: caselint
description: Lint and verify Maestro case plans and BPMN, and annotate the findings
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files and folders to check, one to a line
    default: .
  fail-on:
    description: "Fail on findings of this level or above: error, warning, info or never"
    default: error
  config:
    description: The config file, in place of the nearest .caselint.yaml
    default: ""
  changed-since:
    description: Report only the findings introduced since the branch left this git ref
    default: ""
  sarif:
    description: Also write SARIF to this file
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build caselint
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
      run: |
        go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/caselint-bin/" ./cmd/caselint
        echo "$RUNNER_TEMP/caselint-bin" >> "$GITHUB_PATH"

    # Inputs reach the script only through the environment, so none can be read as code or as a flag.
    - name: Lint
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        CONFIG: ${{ inputs.config }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        SARIF: ${{ inputs.sarif }}
      run: |
        args=(--format=github "--format=markdown=$GITHUB_STEP_SUMMARY" "--fail-on=$FAIL_ON")
        if [ -n "$CONFIG" ]; then args+=("--config=$CONFIG"); fi
        if [ -n "$CHANGED_SINCE" ]; then args+=("--changed-since=$CHANGED_SINCE"); fi
        if [ -n "$SARIF" ]; then args+=("--format=sarif=$SARIF"); fi
        args+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "$PATHS"
        caselint lint "${args[@]}"
