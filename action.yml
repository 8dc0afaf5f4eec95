name: Baton review
description: Keeps one comment on a pull request with what was asked, decided, dropped and left open in its sessions
inputs:
  token:
    description: A token that may write the pull request's comments
    default: ${{ github.token }}
  memory-url:
    description: The address of the memory's own remote, with credentials, if it has one
    default: ""
  allow-wider-audience:
    description: Whether to post from that remote, though readers of the pull request may have no access to it
    default: "false"
runs:
  using: composite
  steps:
    - name: Build Baton
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --no-audit --no-fund
        mkdir -p "$RUNNER_TEMP/baton-bin"
        ln -sf "$PWD/dist/cli.js" "$RUNNER_TEMP/baton-bin/baton"
    - name: Post the review
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
        MEMORY_URL: ${{ inputs.memory-url }}
        BATON_REVIEW_ALLOW_WIDER_AUDIENCE: ${{ inputs.allow-wider-audience }}
        NUMBER: ${{ github.event.pull_request.number }}
        BASE: ${{ github.event.pull_request.base.ref }}
      run: |
        export GH_HOST="${GITHUB_SERVER_URL#*://}" PATH="$RUNNER_TEMP/baton-bin:$PATH"
        sh "$GITHUB_ACTION_PATH/ci/review.sh" github "${NUMBER:?This action needs a pull_request event}" "$BASE"
