/** Slash commands that steer an agent's program, whatever their arguments, and ask for no work. */
export const HOUSEKEEPING: ReadonlySet<string> = new Set(
  `add-dir agents auth branch bug chat clear color compact compress config context copy cost doctor effort exit export
  fast feedback fork help hooks ide keybindings login logout mcp memory model new output-style permissions plugin plugins
  quit release-notes reload-plugins rename reset resume rewind sandbox settings skills stats status statusline tasks
  terminal-setup theme todos tools upgrade usage vim`.split(/\s+/),
)
