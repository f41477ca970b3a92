import { Command } from 'commander';
import { addCommand } from './edit/add.ts';
import { fixCommand } from './edit/fix.ts';
import { removeCommand } from './edit/remove.ts';
import { setCommand } from './edit/set.ts';

export function editCommand(): Command {
  const command = new Command('edit').description(
    "change the current folder's kustomization, and only the lines that must change",
  );
  command
    .addCommand(setCommand())
    .addCommand(addCommand())
    .addCommand(removeCommand())
    .addCommand(fixCommand());
  return command;
}
