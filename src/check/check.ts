import { checkOptions, checkPaths, type BuildOptions } from '../build/options.ts';
import { Session } from '../build/session.ts';
import { checkTarget, type Target } from '../build/targets.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { fail } from '../diagnostics/error.ts';
import { ApiSchema } from '../kubernetes/api-schema.ts';
import { validateBuiltIn } from '../kubernetes/validation/validate.ts';
import { loadBundles } from './bundles.ts';
import { Findings } from './findings.ts';
import { Renames } from './renames.ts';
import { reportProblem } from './report-problem.ts';

export interface CheckOptions extends BuildOptions {
  /** Globs of folders and files to leave out. */
  readonly exclude?: readonly string[] | undefined;
}

/** Objects, once for each overlay that holds them. */
export interface CheckCounts {
  readonly valid: number;
  readonly invalid: number;
  /** Those of a kind without a schema. */
  readonly skipped: number;
}

export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly counts: CheckCounts;
}

export function check(targets: readonly Target[], options: CheckOptions = {}): Promise<CheckResult> {
  return new Promise((resolve) => {
    const { exclude = [], allow = [], strict } = options;
    if (!Array.isArray(targets)) fail('invalid-option', 'the targets must be a list');
    for (const target of targets) checkTarget('a target', target);
    checkOptions(options, ['exclude']);
    checkPaths('exclude', exclude);
    const session = new Session(options, new Renames());
    const schema = new ApiSchema();
    const findings = new Findings();
    const counts = { valid: 0, invalid: 0, skipped: 0 };
    const report = (diagnostic: Diagnostic): void => {
      findings.add(diagnostic);
    };
    for (const { manifests } of loadBundles(targets, exclude, { session, schema, report })) {
      for (const manifest of manifests) {
        const problems = validateBuiltIn(manifest.value, schema);
        for (const problem of problems ?? []) reportProblem(findings, manifest, problem);
        counts[
          problems ? (problems.some(({ severity }) => severity === 'error') ? 'invalid' : 'valid') : 'skipped'
        ]++;
      }
    }
    const diagnostics = findings
      .diagnostics()
      .filter(({ severity, code }) => severity === 'error' || !allow.includes(code))
      .map((each): Diagnostic =>
        strict && each.severity === 'warning' ? { ...each, severity: 'error' } : each,
      );
    resolve({ diagnostics, counts });
  });
}
