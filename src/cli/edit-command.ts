import { Command } from 'commander';

export function editCommand(): Command {
  const command = new Command('edit').description(
    "change the current folder's kustomization, and only the lines that must change",
  );
  return command;
}
