import type { Command } from 'commander';

export interface CommandEntry {
  /** Each command's code runs only when it is asked for, so that none slows the start of another. */
  readonly load: () => Promise<Command>;
  /** The exit status for trouble, if it is not 1. */
  readonly troubleStatus?: number;
}

/** In the order of the help text. */
export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map<string, CommandEntry>([
  ['build', { load: async () => (await import('./build-command.ts')).buildCommand() }],
  ['render', { load: async () => (await import('./render-command.ts')).renderCommand() }],
  ['list', { load: async () => (await import('./list-command.ts')).listCommand() }],
  ['diff', { load: async () => (await import('./diff-command.ts')).diffCommand(), troubleStatus: 2 }],
  ['check', { load: async () => (await import('./check-command.ts')).checkCommand() }],
  ['explain', { load: async () => (await import('./explain-command.ts')).explainCommand() }],
  ['patch', { load: async () => (await import('./patch-command.ts')).patchCommand() }],
  ['edit', { load: async () => (await import('./edit-command.ts')).editCommand() }],
  ['create', { load: async () => (await import('./create-command.ts')).createCommand() }],
  ['localize', { load: async () => (await import('./localize-command.ts')).localizeCommand() }],
  ['version', { load: async () => (await import('./version-command.ts')).versionCommand() }],
  ['completion', { load: async () => (await import('./completion-command.ts')).completionCommand() }],
]);
