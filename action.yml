name: gdprscan
description: Fails on the GDPR consent faults that a change brings into privacy notices and terms.
branding:
  icon: shield
  color: blue

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  since:
    description: >-
      The git ref to compare with. "auto" takes the base of a pull request or merge queue, and on
      other events checks in full against the baseline, as "none" always does.
    default: auto
  fail-on:
    description: error, warning, note or never. By default the configuration decides.
    default: ""
  config:
    description: The configuration file, if it is not the nearest gdprscan.toml.
    default: ""
  sarif:
    description: Where to write a SARIF file, if one is wanted.
    default: ""
  python-version:
    description: The Python that runs gdprscan. The job's own Python is left as it is.
    default: "3.12"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install gdprscan
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        venv="$RUNNER_TEMP/gdprscan"
        "$PYTHON" -m venv "$venv"
        bin="$venv/bin"
        [ -d "$bin" ] || bin="$venv/Scripts"
        "$bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "command=$bin/gdprscan" >> "$GITHUB_OUTPUT"
        cd "$GITHUB_ACTION_PATH"
        echo "model=$(git hash-object adapters/encoder/*.json gdprscan/models/*.py | git hash-object --stdin)" >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/gdprscan-cache
        key: gdprscan-${{ runner.os }}-${{ runner.arch }}-${{ steps.install.outputs.model }}

    - name: Build the model
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        GDPRSCAN: ${{ steps.install.outputs.command }}
        GDPRSCAN_CACHE: ${{ runner.temp }}/gdprscan-cache
      run: '"$GDPRSCAN" model pull'

    # Saved before the check, since a job that fails would not save it afterwards.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/gdprscan-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - id: check
      name: Check
      shell: bash
      env:
        GDPRSCAN: ${{ steps.install.outputs.command }}
        GDPRSCAN_CACHE: ${{ runner.temp }}/gdprscan-cache
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        CONFIG: ${{ inputs.config }}
        SARIF: ${{ inputs.sarif }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: |
        case "$SINCE" in
          none) SINCE="" ;;
          auto)
            if [ "$GITHUB_EVENT_NAME" = pull_request ] && [ "$(git rev-parse HEAD)" = "$GITHUB_SHA" ]; then
              # HEAD merges the pull request into its base, which may have moved on since the event.
              SINCE="HEAD^1"
            else
              SINCE="${BASE:+$BASE...}"
            fi
            ;;
        esac
        summary="$RUNNER_TEMP/gdprscan-summary.md"
        rm -f "$summary"
        arguments=(--format github --output "$summary")
        [ -z "$SINCE" ] || arguments+=(--since "$SINCE")
        [ -z "$FAIL_ON" ] || arguments+=(--fail-on "$FAIL_ON")
        [ -z "$CONFIG" ] || arguments+=(--config "$CONFIG")
        [ -z "$SARIF" ] || arguments+=(--output "$SARIF")
        arguments+=(--)
        while IFS= read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<< "$PATHS"
        status=0
        "$GDPRSCAN" check "${arguments[@]}" || status=$?
        [ ! -f "$summary" ] || cat "$summary" >> "$GITHUB_STEP_SUMMARY"
        exit "$status"
