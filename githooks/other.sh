# Sets $other to the hook that git would run if core.hooksPath did not point to Baton's folder.
# In any other place git runs that hook itself, so there is none to find.
find_other() {
  [ "$place" = redirect ] || return 1
  folder=${0%/*}/../hooks
  while IFS= read -r path; do
    case $path in '' | *baton-hooks) ;; *) folder=$path ;; esac
  done <<PATHS
$(git config --type=path --get-all core.hooksPath)
PATHS
  other=$folder/$hook
  [ -f "$other" ] && [ -x "$other" ]
}
