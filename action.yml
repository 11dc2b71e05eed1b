name: Bakeoff
description: Runs a project's benchmarks or a Bakeoff study, gates the change on it, and keeps the result in one comment on the pull request.
inputs:
  suite:
    description: A harness and its targets, such as "go ./...". Quotes group words, and nothing is expanded.
    default: ""
  study:
    description: A study file, in place of a suite.
    default: ""
  git-rev:
    description: The revisions to compare. By default, HEAD and its base in a pull request or a merge queue. A gate without revisions needs "none".
    default: ""
  fail-if-worse:
    description: The gate's limits, one on each line, such as 5% or peak_rss=10%. Without any, the study file's hold.
    default: ""
  explain:
    description: When to name the functions whose time changed. One of if-tripped, true and false.
    default: if-tripped
  arguments:
    description: More flags for "bakeoff suite" or "bakeoff study". Quotes group words, and nothing is expanded.
    default: ""
  name:
    description: Tells this study's comment and artifact from those of others in the same workflow.
    default: bakeoff
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  token:
    description: The token to comment with. It needs "pull-requests" to be writable.
    default: ${{ github.token }}
  archive:
    description: A release archive to install. By default, the bundle of the action's tag, or else a build of its source.
    default: ""
outputs:
  gate:
    description: passed, tripped or undecided; empty without a gate.
    value: ${{ steps.study.outputs.gate }}
  journal:
    description: The path of the journal.
    value: ${{ steps.study.outputs.journal }}
runs:
  using: composite
  # Inputs reach the scripts as variables, so that no input is ever read as shell code.
  steps:
    - name: Install Bakeoff
      shell: bash
      env:
        INPUT_ARCHIVE: ${{ inputs.archive }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Run the study
      id: study
      shell: bash
      env:
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_STUDY: ${{ inputs.study }}
        INPUT_GIT_REV: ${{ inputs.git-rev }}
        INPUT_FAIL_IF_WORSE: ${{ inputs.fail-if-worse }}
        INPUT_EXPLAIN: ${{ inputs.explain }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_NAME: ${{ inputs.name }}
      run: bash "$GITHUB_ACTION_PATH/action/study.sh"
    - name: Upload the journal
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.study.outputs.artifact }}
        path: ${{ steps.study.outputs.folder }}
        overwrite: true
    - name: Comment
      shell: bash
      env:
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_TOKEN: ${{ inputs.token }}
        RESULTS: ${{ steps.study.outputs.folder }}
      run: bash "$GITHUB_ACTION_PATH/action/comment.sh"
    - name: End as Bakeoff did
      shell: bash
      env:
        CODE: ${{ steps.study.outputs.code }}
      run: exit "$CODE"
