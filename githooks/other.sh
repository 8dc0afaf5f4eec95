here=${0%/*}

# Sets $other to the hook that git would run if Baton were not installed.
find_other() {
  case $here in
  *baton-hooks)
    folder=$here/../hooks
    while IFS= read -r path; do
      case $path in '' | *baton-hooks) ;; *) folder=$path ;; esac
    done <<PATHS
$(git config --type=path --get-all core.hooksPath)
PATHS
    other=$folder/$hook
    ;;
  *)
    other=$here/../hooks.before-baton/$hook
    # A copy of this file under another name is being run by the hook that replaced it.
    [ -e "$other" ] && [ "${0##*/}" = "$hook" ] || return 1
    # It may look for files beside itself.
    for path in "$here"/* "$here"/.[!.]*; do
      name=${path##*/}
      case $name in *.sample | post-commit | post-rewrite | post-merge | pre-push) continue ;; esac
      [ ! -e "$path" ] || [ -e "${other%/*}/$name" ] || command -p ln -s "../hooks/$name" "${other%/*}/$name" 2>/dev/null
    done
    ;;
  esac
  [ -f "$other" ] && [ -x "$other" ]
}
