# Rules out most folders with shell builtins alone, so that a hook starts no Node there. Baton judges the rest.
may_be_covered() {
  folder=$1
  while :; do
    # A linked worktree may belong to a clone in a named folder, and `baton init` may have set up a clone anywhere.
    if [ -f "$folder/.git" ] || [ -f "$folder/.git/baton/installed.json" ]; then return 0; fi
    while IFS= read -r named; do [ ! "$folder/" -ef "$named" ] || return 0; done <"${0%/*}/../folders"
    case $folder in */*) folder=${folder%/*} ;; *) return 1 ;; esac
  done
}

# These three agents may run a user's hook in their own folder, and name the project only in the payload.
case $1:$2 in
hook:cursor | hook:kiro | hook:antigravity) ;;
hook:*) { cd -P . && may_be_covered "$PWD"; } || may_be_covered "${CLAUDE_PROJECT_DIR-}" || exit 1 ;;
esac
