#compdef baton git-baton
# Tab completion for Baton. In ~/.zshrc, after compinit: eval "$(baton completions zsh)"

# git's completion looks for this name, which makes `git baton` complete too.
_git-baton() {
  local -a lines offers
  local line
  lines=(${(f)"$(git-baton complete -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  compset -P '--[^=]#='
  for line in $lines; do
    if [[ $line == :files ]]; then
      _files
    else
      offers+=("${${line//:/\\:}/$'\t'/:}")
    fi
  done
  (( $#offers )) && _describe baton offers
  (( compstate[nmatches] ))
}

compdef _git-baton baton git-baton
# Saved as _baton in $fpath, this file is itself the function that the first Tab calls.
if [[ $funcstack[1] == _baton ]]; then _git-baton "$@"; fi
