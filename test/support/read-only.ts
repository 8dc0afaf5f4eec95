import { spawnSync } from 'node:child_process'

/** Permissions do not stop root, so a read-only `.git` is a mount. Only Linux has mount namespaces. */
export const canMount = spawnSync('unshare', ['-rm', 'true']).status === 0

/** A script for a mount namespace, which runs its arguments with `.git` read-only. */
export const READ_ONLY = 'mount --bind .git .git && mount -o remount,bind,ro .git && exec "$@"'

export const runReadOnly = (place, ...command) => place.run('unshare', ['-rm', 'sh', '-c', READ_ONLY, 'sh', ...command])
