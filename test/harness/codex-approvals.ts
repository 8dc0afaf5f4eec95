/** As Codex 0.177.3 saved them. A change to a hook's definition makes every user approve it again. */
export const APPROVALS = {
  session_start: '7888394cba3201b9cd4e68c71ab67120986d72da487f0bd29b3e50855ca0cf6c',
  user_prompt_submit: '18e08bde217c2cfd14c200cdc59b3aac072eee1c041a7821f4ed822d1dc0ef7c',
  post_tool_use: '50e0ec0894dddae0cd5eb39bd28e93e22d07706b03fc9974b7e0848f40bbc14e',
  stop: 'ff15a9e63229c7bc211313a07afc92a3f855b3fa115843b5a0914f637292bb18',
  pre_compact: '502528bf0e517af896a253267b015051732899daa2dbd1b67f919481d802a2ef',
  session_end: 'b9841796dfd111f68aaaae1ceb519e13874cd3cabd0aa09fdc3220c08372c716',
}

/** The user's config, trusting the project and approving these hooks of it. */
export function codexConfigWith(project, approvals) {
  const saved = Object.entries(approvals).map(
    ([event, hash]) => `[hooks.state."${project}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "sha256:${hash}"\n`,
  )
  return `[projects."${project}"]\r\ntrust_level = "trusted"\r\n${saved.join('')}`
}
