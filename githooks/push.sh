has_queued_job() {
  for job in "$state"/queue/[!t]*; do [ -e "$job" ] && return 0; done
  return 1
}

# The file `captured` lists the transcripts of recent sessions, and is dated to when all of them had been captured.
has_uncaptured_session() {
  # A date in the future was set by a wrong clock, and proves nothing.
  echo >"$state/now"
  [ ! "$state/captured" -nt "$state/now" ] || return 0
  for path in "$state"/seen/*; do
    [ ! -e "$path" ] || [ "$state/captured" -nt "$path" ] || return 0
  done
  [ -f "$state/captured" ] && while IFS= read -r path; do
    [ ! -e "$path" ] || [ "$state/captured" -nt "$path" ] || return 0
  done <"$state/captured"
  return 1
}

has_unsynced_memory() {
  synced=
  [ ! -f "$state/synced-tip" ] || read -r synced <"$state/synced-tip"
  [ "$memory" != "$synced" ]
}

# The worker marks each branch tip that has links and is not yet recorded for a squash-merge.
has_unrecorded_branch() {
  for word in $input; do [ ! -f "$state/tips/$word" ] || return 0; done
  return 1
}

# A tool may have moved a branch without a hook. The worker lists the tips that it has searched for copies of commits.
has_unsearched_branch() {
  [ -n "$memory" ] && [ -f "$state/tips/searched" ] || return 1
  searched=
  while read -r tip; do searched="$searched $tip"; done <"$state/tips/searched"
  # Each line is a ref, its id, the ref on the remote and the id that it had there.
  set -- $input
  while [ $# -ge 4 ]; do
    case $3:$2 in refs/heads/*:*[!0]*) case $searched in *"$2"*) ;; *) return 0 ;; esac ;; esac
    shift 4
  done
  return 1
}

has_news() {
  resolve refs/baton/memory
  memory=$id
  has_unsynced_memory || has_queued_job || has_unrecorded_branch || has_unsearched_branch || has_uncaptured_session
}

# Prints the command line of the git that runs this hook. On Windows it prints nothing.
git_command_line() {
  if [ -r "/proc/$PPID/cmdline" ]; then
    command -p tr '\0' ' ' <"/proc/$PPID/cmdline"
  else
    command -p ps -o args= -p "$PPID"
  fi
}

# Syncs in a clone that shares. Any other clone only queues the fingerprints of the pushed branches.
handle_push() {
  if [ -n "$(git config baton.remote)" ]; then
    printf %s "$input" | (become_baton "$@") >&3
  elif [ -n "$memory" ] && [ -n "$input" ]; then
    line=${input#* }
    enqueue "${line%% *}" "$input" && wake_worker
  fi
}
