import { Option, type Command } from 'commander';
import { LOAD_RESTRICTORS, REORDERS, STAGE_ORDERS, type BuildOptions } from '../build/options.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { tunedDisk } from './engine-tuning.ts';
import { collect } from './repeated-flag.ts';
import { report } from './report.ts';

export interface BuildFlags extends Omit<BuildOptions, 'fileSystem'> {
  readonly quiet?: boolean;
}

/** Scripts and Argo CD pass these to every build, so they must not fail one that has no use for them. */
const FLAGS_WITHOUT_EFFECT = [
  '--enable-helm',
  '--helm-command <path>',
  '--helm-api-versions <version>',
  '--helm-kube-version <version>',
  '--helm-debug',
  '--enable-alpha-plugins',
  '--enable-exec',
  '--as-current-user',
  '-e, --env <variable>',
  '--mount <storage>',
  '--network',
  '--network-name <name>',
  '--stack-trace',
];

/** Adds the flags that every command that builds takes. */
export function withBuildFlags(command: Command): Command {
  command
    .addOption(
      new Option(
        '--stage-order <order>',
        'with metadata-first, patches win over labels, annotations and namespace',
      ).choices(STAGE_ORDERS),
    )
    .addOption(
      new Option(
        '--load-restrictor <rule>',
        'whether a kustomization may read files outside its folder',
      ).choices(LOAD_RESTRICTORS),
    )
    .addOption(
      new Option('--reorder <order>', 'with none, objects stay in the order of loading').choices(REORDERS),
    )
    .option('--enable-managedby-label', 'add the app.kubernetes.io/managed-by label')
    .option('--strict', 'fail on any warning')
    .option('--quiet', 'print no warnings')
    .option('--allow <code>', 'accept this kind of warning; may be repeated', collect);
  for (const flags of FLAGS_WITHOUT_EFFECT) command.addOption(new Option(flags).hideHelp());
  return command;
}

export function buildOptionsOf({
  stageOrder,
  loadRestrictor,
  reorder,
  enableManagedbyLabel,
  strict,
  allow,
}: BuildFlags): BuildOptions {
  const isLabelledByEnvironment = process.env.KUSTOMIZE_ENABLE_MANAGEDBY_LABEL === 'on';
  return {
    fileSystem: tunedDisk(),
    stageOrder,
    loadRestrictor,
    reorder,
    enableManagedbyLabel: enableManagedbyLabel === true || isLabelledByEnvironment,
    strict,
    allow,
  };
}

/** `--strict` and `--allow` have had their effect by now, in `settleWarnings`. */
export function reportWarnings(warnings: readonly Diagnostic[], { quiet }: BuildFlags): void {
  if (quiet !== true) report(warnings);
}
