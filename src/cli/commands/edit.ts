import { Command } from 'commander';
import { addCommand } from './edit/add.ts';
import { fixCommand } from './edit/fix.ts';
import { removeCommand } from './edit/remove.ts';
import { setCommand } from './edit/set.ts';

const EXAMPLES = `
Examples:
  kbuild edit set image web:1.10
  kbuild edit add resource ingress.yaml
  kbuild edit remove label team
  kbuild edit fix`;

export function editCommand(): Command {
  return new Command('edit')
    .description("change the current folder's kustomization, and only the lines that must change")
    .addHelpText('after', EXAMPLES)
    .addCommand(setCommand())
    .addCommand(addCommand())
    .addCommand(removeCommand())
    .addCommand(fixCommand());
}
