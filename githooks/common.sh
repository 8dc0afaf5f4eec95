# Starting a process costs as much as the rest of a hook, so builtins do what they can.
common=$here/..
state=$common/baton
git_dir=${GIT_DIR:-.git}
input=

is_on() {
  case ${BATON_DISABLE-} in '' | 0 | [Ff][Aa][Ll][Ss][Ee] | [Nn][Oo] | [Oo][Ff][Ff]) ;; *) return 1 ;; esac
  [ -d "$state" ] && [ ! -e "$state/uninstalled" ]
}

read_input() {
  while IFS= read -r line; do
    input="$input$line
"
  done
}

# Ends this hook, with the same exit code, if the other one fails.
run_other() {
  find_other || return 0
  printf %s "$input" 2>/dev/null | "$other" "$@" || exit
}

# For lines that another tool appends to this file.
restore_input() {
  [ -z "$input" ] || exec <<INPUT
${input%?}
INPUT
}

# Sets $id to the commit of a ref, or to nothing.
resolve() {
  id=
  [ ! -f "$common/$1" ] || read -r id <"$common/$1"
  case $id in '' | *[!0-9a-f]*) id=$(git rev-parse -q --verify "$1") ;; esac
}

# Sets $head to the ref that is checked out and $id to its commit.
read_head() {
  head=
  [ ! -f "$git_dir/HEAD" ] || read -r _ head <"$git_dir/HEAD"
  case $head in '' | refs/heads/.invalid) head=$(git symbolic-ref -q HEAD) ;; esac
  if [ -n "$head" ]; then resolve "$head"; else id=$(git rev-parse HEAD); fi
}

# Queues this hook's job. The arguments are a word that makes its name unique, and then its lines.
# A rename would cost a process, so the last line is what shows the worker that the job is whole.
enqueue() {
  job=$state/queue/git-$$-$hook-$1
  shift
  [ -d "$state/queue" ] || command -p mkdir -p "$state/queue"
  {
    printf '%s\n' "hook $hook" "root $PWD" "$@"
    for name in $session_variables; do
      eval "value=\${$name-}"
      case $value in '' | *[!A-Za-z0-9_.:-]*) ;; *) echo "env $name $value" ;; esac
    done
    echo end
  } >"$job"
}

# Whether the process named in a file is alive. In a container a killed one may stay a zombie for ever.
is_running() {
  pid= status=
  [ ! -f "$1" ] || read -r pid <"$1"
  [ -n "$pid" ] && kill -0 "$pid" || return 1
  [ ! -r "/proc/$pid/stat" ] || read -r status <"/proc/$pid/stat"
  case $status in *') Z '*) return 1 ;; esac
}

# Replaces this shell with Baton: the one on the PATH, or else the one that ran `init`.
become_baton() {
  exec /bin/sh -c 'git-baton "$@" || "$0" "$@"' "$state/bin/git-baton" hook git "$hook" "$@"
}

# A worker that is running, or about to, looks at the queue again before it exits.
# Only `exec` closes the shell's spare copy of stderr, which would hold up whoever reads git's output.
wake_worker() {
  is_running "$state/worker.lock" || is_running "$state/waking" || {
    (exec </dev/null >/dev/null 2>&1 3>&-; become_baton --queued) &
    echo $! >"$state/waking"
  }
}
