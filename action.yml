name: docdiff
description: Says what really changed in a documentation site, in one pull request comment

inputs:
  input:
    description: A revision, a range, a patch, a saved JSON report, or the first of two folders
    required: true
  after:
    description: The second of two folders
  build:
    description: With true, the input names commits of the source, and Doxygen documents both
    default: "false"
  doxyfile:
    description: For build, the path of the Doxyfile, if docdiff does not find it
  repo:
    description: The folder of the git repository, if it is not the workspace
  config:
    description: The settings file, if it is not docdiff.toml or pyproject.toml in the workspace
  include:
    description: Globs of the paths to compare, one on each line
  exclude:
    description: Globs of the paths to leave out, one on each line
  fail-on:
    description: Gates, one on each line
  allow-undecided:
    description: With true, a gate passes when the evidence cannot decide it
    default: "false"
  site-folder:
    description: The folder that site-url serves, such as docs.
  site-url:
    description: Where the site is published, so that names link to their pages
  report-url:
    description: Where the HTML report is, so that the comment links to it
  output:
    description: Reports to write as well, such as report.html, one on each line
  key:
    description: Keeps the comments of several sites apart
  change:
    description: The pull request's number, if the event does not give it
  token:
    description: Needs write access to pull requests
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install docdiff
      id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # -I keeps modules in the workspace, which the change may have written, from being imported.
      run: |
        # This Python finds its own library only at the path of a hosted runner, and not in a container.
        libraries=${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        export LD_LIBRARY_PATH=$libraries
        venv=$(mktemp -d "$RUNNER_TEMP/docdiff.XXXXXX")
        "$PYTHON" -I -m venv "$venv"
        python=$venv/bin/python
        [[ -d $venv/bin ]] || python=$venv/Scripts/python
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        printf '%s\n' "python=$python" "libraries=$libraries" >> "$GITHUB_OUTPUT"

    - name: Run docdiff
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LIBRARIES: ${{ steps.install.outputs.libraries }}
        DOCDIFF_TOKEN: ${{ inputs.token }}
        INPUT_FIRST: ${{ inputs.input }}
        INPUT_AFTER: ${{ inputs.after }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_DOXYFILE: ${{ inputs.doxyfile }}
        INPUT_REPO: ${{ inputs.repo }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_INCLUDE: ${{ inputs.include }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ALLOW_UNDECIDED: ${{ inputs.allow-undecided }}
        INPUT_SITE_FOLDER: ${{ inputs.site-folder }}
        INPUT_SITE_URL: ${{ inputs.site-url }}
        INPUT_REPORT_URL: ${{ inputs.report-url }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_CHANGE: ${{ inputs.change }}
      run: |
        # Adds the option once for each line of the value that is not blank.
        add() {
          while read -r line; do
            [[ -z $line ]] || options+=("$1=$line")
          done <<< "$2"
        }
        export LD_LIBRARY_PATH=$LIBRARIES

        # Messages may quote the input, and the runner would obey a command in them.
        resume=$("$PYTHON" -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"' EXIT

        options=()
        [[ $INPUT_BUILD != true ]] || options+=(--build)
        add --doxyfile "$INPUT_DOXYFILE"
        add --repo "$INPUT_REPO"
        add --config "$INPUT_CONFIG"
        add --include "$INPUT_INCLUDE"
        add --exclude "$INPUT_EXCLUDE"
        add --fail-on "$INPUT_FAIL_ON"
        add --site-folder "$INPUT_SITE_FOLDER"
        add --site-url "$INPUT_SITE_URL"
        add --output "$INPUT_OUTPUT"
        add --report-url "$INPUT_REPORT_URL"
        add --key "$INPUT_KEY"
        add --change "$INPUT_CHANGE"
        [[ $INPUT_ALLOW_UNDECIDED != true ]] || options+=(--allow-undecided)
        "$PYTHON" -I -m docdiff comment "${options[@]}" -- "$INPUT_FIRST" ${INPUT_AFTER:+"$INPUT_AFTER"} 2>&1
