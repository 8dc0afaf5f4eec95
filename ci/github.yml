# Copy this to .github/workflows/baton.yml, and name your copy of Baton's repository in the last line.
name: Baton review
on: pull_request
permissions:
  contents: read
  pull-requests: write
# Two runs at once could each add a comment.
concurrency: baton-review-${{ github.event.pull_request.number }}
jobs:
  review:
    # The token of a fork's pull request may not write.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: your-org/baton@main
