import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { KbuildError } from '../diagnostics/error.ts';
import { describeSystemError } from '../files/system-error.ts';
import { KUSTOMIZATION_FILE_NAMES } from '../kustomization/kustomization.ts';
import { buildCommand } from './build-command.ts';
import { ExitStatus } from './exit-status.ts';
import { listCommand } from './list-command.ts';
import { renderCommand } from './render-command.ts';
import { report } from './report.ts';
import { print, printError } from './streams.ts';

/** The bundler fills this in from package.json. */
declare const KBUILD_VERSION: string;

const EXAMPLES = `
"build" may be left out. Without arguments, kbuild builds the current folder.

Examples:
  kbuild overlays/blue
  kbuild render 'overlays/*' -o rendered
  kbuild build --help`;

/** Runs a command line and gives its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    const isIdle = args.length === 0 && !KUSTOMIZATION_FILE_NAMES.some((name) => existsSync(name));
    await createProgram().parseAsync(isIdle ? ['--help'] : args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    if (error instanceof ExitStatus) return error.status;
    if (error instanceof KbuildError) report(error.diagnostics);
    else printError(`error: kbuild failed unexpectedly, which is a bug: ${describeSystemError(error)}\n`);
    return 1;
  }
}

function createProgram(): Command {
  const program = new Command('kbuild')
    .description('Builds Kustomize overlays: the same bytes as Kustomize 5.8.1, faster.')
    .version(KBUILD_VERSION, '--version', "print kbuild's version")
    .addHelpText('after', EXAMPLES)
    .configureOutput({ writeOut: print, writeErr: printError })
    .exitOverride();
  for (const command of [buildCommand(), renderCommand(), listCommand()]) {
    program.addCommand(command.copyInheritedSettings(program), { isDefault: command.name() === 'build' });
  }
  return program;
}
