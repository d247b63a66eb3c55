name: pfxrender golden tests
description: Fetches pfxrender, checks its sum, runs your golden tests and keeps the report. For Linux runners.

inputs:
  scenes:
    description: The scenes, or folders of them, one on a line.
    required: true
  golden:
    description: The folder of golden images.
    required: true
  options:
    description: More arguments for `pfxrender test`, one on a line, such as --tolerance=4.
    default: ""
  version:
    description: The release to fetch, such as 0.2.0. By default, the version of this action.
    default: ""
  sha256:
    description: The sum that the archive must have. By default, the one in the release's SHA256SUMS.
    default: ""
  from:
    description: The address of a folder with the archives, if you keep a copy of your own.
    default: ""
  report:
    description: The name of the artifact that holds the report.
    default: golden-report

runs:
  using: composite
  steps:
    - name: Fetch pfxrender
      shell: bash
      env:
        VERSION: ${{ inputs.version }}
        SHA256: ${{ inputs.sha256 }}
        FROM: ${{ inputs.from }}
        REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/fetch"'
    - name: Run the golden tests
      id: test
      shell: bash
      env:
        SCENES: ${{ inputs.scenes }}
        GOLDEN: ${{ inputs.golden }}
        OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/test"'
    - name: Keep the report
      if: ${{ !cancelled() && steps.test.outputs.report }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.report }}
        path: ${{ steps.test.outputs.report }}
