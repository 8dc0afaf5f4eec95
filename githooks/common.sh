# Starting a process costs as much as the rest of a hook, so shell builtins do the work wherever they can.
git_dir=${GIT_DIR:-.git}
[ -d "$git_dir" ] || git_dir=$(git rev-parse --git-dir 2>/dev/null)
common=$git_dir
[ ! -f "$git_dir/commondir" ] || common=$git_dir/../..
state=$common/baton
input=

is_on() {
  case ${BATON_DISABLE-} in '' | 0 | [Ff][Aa][Ll][Ss][Ee] | [Nn][Oo] | [Oo][Ff][Ff]) ;; *) return 1 ;; esac
  [ -d "$state" ] && [ ! -e "$state/uninstalled" ]
}

# Appends stdin to $input.
read_input() {
  while IFS= read -r line; do
    input="$input$line
"
  done
}

# Runs a command on the input that git gave this hook. If it fails, this hook ends with its exit code.
run_with_input() {
  printf %s "$input" 2>/dev/null | "$@" || exit
}

# Puts the input back on stdin, for any lines that were appended to this file.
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

# Queues a job for $hook. The first argument makes the file's name unique, and the others are its lines.
# Renaming the file into place would start a process, so the worker waits for the line "end" instead.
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

# Prints the reminder that waits for the agent whose shell this is, and spends it. Agents read what a commit prints.
remind() {
  reminder=
  for name in $session_variables; do
    eval "value=\${$name-}"
    case $value in '' | *[!A-Za-z0-9_-]*) continue ;; esac
    for waiting in "$state/reminders/$value" "$state/reminders/$name"; do
      [ ! -s "$waiting" ] || { read -r reminder <"$waiting" && true >"$waiting"; } || reminder=
    done
  done
  [ -z "$reminder" ] || printf '%s\n' "$reminder" >&3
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

# Starts a worker, unless one is running or starting: that one looks at the queue again before it exits.
# The subshell redirects with `exec`, or it would keep a copy of stderr open, and a reader of git's output would wait.
wake_worker() {
  is_running "$state/worker.lock" || is_running "$state/waking" || {
    (exec </dev/null >/dev/null 2>&1 3>&-; become_baton --queued) &
    echo $! >"$state/waking"
  }
}
