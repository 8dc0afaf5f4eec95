#!/bin/sh
# Keeps Baton's review of one pull request up to date, from a CI job's checkout.
#
#   review.sh github|gitlab NUMBER BASE_BRANCH
#
# It needs `baton` on the PATH, and `gh` or `glab` with a token. Where the memory has a remote of its own,
# MEMORY_URL is that remote's address.
set -eu
forge=$1 number=$2 base=$3

case $forge in
  github) head=refs/pull/$number/head ;;
  gitlab) head=refs/merge-requests/$number/head ;;
  *) echo "review.sh takes github or gitlab, not \"$forge\"." >&2 && exit 2 ;;
esac

# Whether an earlier decision still holds is read from the base's history, so a few more commits would not do.
depth=
[ "$(git rev-parse --is-shallow-repository)" = false ] || depth=--unshallow
git fetch --quiet --no-tags --no-recurse-submodules ${depth:+"$depth"} origin "+refs/heads/$base:refs/remotes/origin/$base" "$head"

if [ -n "${MEMORY_URL:-}" ]; then
  git config remote.memory.url "$MEMORY_URL"
  git config baton.remote memory
  # A runner may use this checkout again, and the address may hold a token.
  trap 'git config --remove-section remote.memory; git config --unset baton.remote' EXIT
fi

# A dry run fetches the memory and pushes nothing. What it lists must stay out of the job's log, which may be public.
baton sync --dry-run >/dev/null
baton review --post --yes --forge "$forge" --pr "$number"
