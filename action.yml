name: Troupe
description: Installs Troupe, runs a Luau project's tests, and marks each failure on the pull request.
author: The Troupe authors

inputs:
  args:
    description: What follows `troupe` on the command line. Quote an argument that has spaces.
    default: ""
  working-directory:
    description: The folder to run in.
    default: "."
  version:
    description: The release to install, such as 0.3.0. By default, the one that this action belongs to.
    default: ""
  releases:
    description: The address that holds a folder for each release, if that is not this action's repository.
    default: ""

runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs travel as variables, so that no shell reads them as code.
      env:
        ACTION_ARGS: ${{ inputs.args }}
        ACTION_VERSION: ${{ inputs.version }}
        ACTION_RELEASES: ${{ inputs.releases }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
