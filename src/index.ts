export { build, type BuildResult } from './build/build.ts';
export type { Kustomization } from './build/in-code/kustomization.ts';
export type { BuildOptions, StageOrder } from './build/options.ts';
export type { Target } from './build/targets/target.ts';
export { check, type CheckOptions, type CheckResult } from './check/check.ts';
export type { DiagnosticCode } from './diagnostics/codes.ts';
export type { Diagnostic, Note, Position } from './diagnostics/diagnostic.ts';
export { KbuildError } from './diagnostics/error.ts';
export type { FieldChange, OverlayChange, ResourceChange } from './diff/change.ts';
export { diff, diffSince, type DiffOptions, type DiffResult, type DiffSinceOptions } from './diff/diff.ts';
export type { Effect } from './diff/effects/outcome.ts';
export { explain, type ExplainOptions, type Explanation } from './explain/explain.ts';
export type { FieldHistory, Write } from './explain/writes.ts';
export type { FileInfo, FileSystem } from './files/file-system.ts';
export { memoryFileSystem } from './files/memory.ts';
export {
  jsonPatch,
  mergePatch,
  strategicMergePatch,
  type JsonPatchOperation,
} from './kubectl/patch-objects.ts';
export { list, type ListedOverlay, type ListOptions } from './render/list.ts';
export { render, type RenderOptions, type RenderResult } from './render/render.ts';
export type { Value, ValueMap } from './tree/value.ts';
