# Include this in .gitlab-ci.yml, and set two variables:
#   BATON_SOURCE  the git address of your copy of Baton's repository
#   GITLAB_TOKEN  a project access token with the api scope, since a job's own token may not write comments
baton-review:
  image: node:22-alpine
  needs: []
  allow_failure: true
  # Two jobs at once could each add a comment.
  resource_group: baton-review-$CI_MERGE_REQUEST_IID
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_PROJECT_ID
  before_script:
    - apk add --no-cache git glab
    - export BATON_FOLDER="$(mktemp -d)"
    - git clone --quiet --depth 1 "$BATON_SOURCE" "$BATON_FOLDER"
    - (cd "$BATON_FOLDER" && npm ci --no-audit --no-fund)
    - ln -sf "$BATON_FOLDER/dist/cli.js" /usr/local/bin/baton
  script:
    - export GITLAB_HOST="$CI_SERVER_URL"
    - sh "$BATON_FOLDER/ci/review.sh" gitlab "$CI_MERGE_REQUEST_IID" "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
