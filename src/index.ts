export { build, type BuildResult } from './build/build.ts';
export type { BuildOptions, StageOrder } from './build/options.ts';
export type { DiagnosticCode } from './diagnostics/codes.ts';
export type { Diagnostic, Note, Position } from './diagnostics/diagnostic.ts';
export { KbuildError } from './diagnostics/error.ts';
export type { FileInfo, FileSystem } from './files/file-system.ts';
export { memoryFileSystem } from './files/memory.ts';
export type { Value, ValueMap } from './tree/value.ts';
