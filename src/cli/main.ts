import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { quote } from '../diagnostics/diagnostic.ts';
import { fail, KbuildError } from '../diagnostics/error.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { describeSystemError } from '../files/system-error.ts';
import { KUSTOMIZATION_FILE_NAMES } from '../kustomization/kustomization.ts';
import { COMMANDS } from './commands.ts';
import { ExitStatus } from './exit-status.ts';
import { report } from './report.ts';
import { print, printError } from './streams.ts';
import { VERSION } from './version.ts';

const EXAMPLES = `
"build" may be left out. Without arguments, kbuild builds the current folder.

Examples:
  kbuild overlays/blue
  kbuild render 'overlays/*' -o rendered
  kbuild diff overlays/blue overlays/green
  kbuild build --help`;

/** Runs a command line and gives its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  const troubleStatus = COMMANDS.get(args[0] ?? '')?.troubleStatus ?? 1;
  try {
    await (args[0] === '__complete' ? complete(args.slice(1)) : run(args));
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : troubleStatus;
    if (error instanceof ExitStatus) return error.status;
    if (error instanceof KbuildError) report(error.diagnostics);
    else printError(`error: kbuild failed unexpectedly, which is a bug: ${describeSystemError(error)}\n`);
    return troubleStatus;
  }
}

async function run(args: readonly string[]): Promise<void> {
  const isIdle = args.length === 0 && !KUSTOMIZATION_FILE_NAMES.some((name) => existsSync(name));
  const line = isIdle ? ['--help'] : args[0] === 'init' ? args.with(0, 'create') : args;
  refuseMistypedCommand(line[0] ?? '');
  await (await createProgram(commandsFor(line))).parseAsync(line, { from: 'user' });
}

/** Answers the shells' completion scripts. */
async function complete(words: readonly string[]): Promise<void> {
  const { suggest } = await import('./completion/suggest.ts');
  for (const word of suggest(await createProgram([...COMMANDS.keys()]), words)) print(`${word}\n`);
}

/** Any other first word is taken for a folder to build. */
function refuseMistypedCommand(word: string): void {
  if (COMMANDS.has(word) || !/^[a-z]+$/i.test(word) || word === 'help' || existsSync(word)) return;
  const hint = didYouMean(word, [...COMMANDS.keys()]);
  if (hint !== undefined)
    fail('invalid-option', `${quote(word)} is neither a command nor a folder`, { hint });
}

/** Only help needs them all. */
function commandsFor([first = '', ...rest]: readonly string[]): string[] {
  if (COMMANDS.has(first)) return [first];
  const wantsHelp = first === 'help' || [first, ...rest].some((arg) => arg === '--help' || arg === '-h');
  return wantsHelp ? [...COMMANDS.keys()] : ['build'];
}

async function createProgram(names: readonly string[]): Promise<Command> {
  const program = new Command('kbuild')
    .description('Builds Kustomize overlays: the same bytes as Kustomize 5.8.1, faster.')
    .version(VERSION, '--version', "print kbuild's version")
    .addHelpText('after', EXAMPLES)
    .configureOutput({ writeOut: print, writeErr: printError })
    // Otherwise `edit add patch --version v1` would print kbuild's version.
    .enablePositionalOptions(names.includes('edit'))
    .exitOverride();
  for (const [name, { load }] of COMMANDS) {
    if (!names.includes(name)) continue;
    program.addCommand(inheriting(program, await load()), { isDefault: name === 'build' });
  }
  return program;
}

function inheriting(parent: Command, command: Command): Command {
  command.copyInheritedSettings(parent);
  for (const subcommand of command.commands) inheriting(command, subcommand);
  return command;
}
