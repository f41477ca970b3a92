import { Option, type Command } from 'commander';

/** Scripts written for Kustomize may say `--force=true` or `--force=false`. */
export function acceptValues(command: Command, option: Option): void {
  for (const isOn of [true, false]) {
    const spelled = new Option(`--${option.name()}=${String(isOn)}`).hideHelp();
    command.addOption(spelled).on(`option:${spelled.name()}`, () => {
      command.setOptionValue(option.attributeName(), isOn !== option.negate);
    });
  }
}
