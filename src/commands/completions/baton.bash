# Tab completion for Baton. In ~/.bashrc: eval "$(baton completions bash)"

# Takes the words after the program's name, up to the one being typed.
_baton_offer() {
  local current="${!#}" words=() word line
  # bash cuts --agent=name into three words.
  for word in "${@:1:$#-1}"; do [ "$word" = = ] || words+=("$word"); done
  [ "$current" = = ] && current=
  COMPREPLY=()
  while IFS= read -r line; do
    if [ "$line" = :files ]; then
      compopt -o default 2>/dev/null
    else
      printf -v word %q "${line%%$'\t'*}"
      COMPREPLY+=("$word")
    fi
  done < <(git-baton complete -- "${words[@]}" "$current" 2>/dev/null)
}

_baton() { _baton_offer "${COMP_WORDS[@]:1:COMP_CWORD}"; }

# git's own completion calls this for `git baton`.
_git_baton() {
  local at=1
  while [ "$at" -lt "$COMP_CWORD" ] && [ "${COMP_WORDS[at]}" != baton ]; do at=$((at + 1)); done
  _baton_offer "${COMP_WORDS[@]:at+1:COMP_CWORD-at}"
  compopt +o nospace 2>/dev/null
}

complete -F _baton baton git-baton
