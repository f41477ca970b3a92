import type { ErrorCode } from './codes.ts';
import { errorDiagnostic, formatPosition, type Details, type Diagnostic, type Note } from './diagnostic.ts';

/** The one error that kbuild throws for bad input. */
export class KbuildError extends Error {
  override readonly name = 'KbuildError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(summarize).join('\n'));
    this.diagnostics = diagnostics;
  }
}

function summarize({ position, message }: Diagnostic): string {
  return position ? `${formatPosition(position)}: ${message}` : message;
}

export function fail(code: ErrorCode, message: string, details: Details = {}): never {
  throw new KbuildError([errorDiagnostic(code, message, details)]);
}

/** Gives a failure that the input caused, in place of throwing it. */
export function attempt<T>(work: () => T): T | KbuildError {
  try {
    return work();
  } catch (error) {
    if (error instanceof KbuildError) return error;
    throw error;
  }
}

/** Runs `work`, adding a note to any failure. The note is only made if there is one. */
export function withNote<T>(makeNote: () => Note, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw noted(error, makeNote());
  }
}

/** A failure with one more note. Any other error is given back as it is. */
export function noted(error: unknown, added: Note): unknown {
  if (!(error instanceof KbuildError)) return error;
  return new KbuildError(error.diagnostics.map((each) => ({ ...each, notes: [...each.notes, added] })));
}
