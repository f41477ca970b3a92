import { join, resolve } from 'node:path';
import type { Session } from '../build/session.ts';
import { displayPath } from '../files/paths.ts';
import { isTemporaryName } from '../files/write-file.ts';
import type { OutputFolder, OutputTree } from './output-tree.ts';
import { RECORD_NAME, type RenderRecord } from './record.ts';

/** What must happen in one folder of the output. */
export interface FolderPlan {
  readonly folder: OutputFolder;
  readonly writes: ReadonlyMap<string, Buffer>;
  readonly removals: readonly string[];
  /** What a killed run has left behind. */
  readonly leftovers: readonly string[];
  readonly unchanged: number;
  readonly oldRecord: RenderRecord | undefined;
  /** Unset if the overlay is gone. */
  readonly newRecord: RenderRecord | undefined;
}

export function planOverlay(
  tree: OutputTree,
  folder: OutputFolder,
  source: string,
  files: ReadonlyMap<string, Buffer>,
): FolderPlan {
  const oldRecord = tree.recordOf(folder);
  const writes = new Map<string, Buffer>();
  for (const [name, content] of files) {
    const path = join(folder.path, name);
    const entry = folder.entries.get(name);
    // A file that already has the right bytes is taken over, which loses nothing.
    if (entry?.isFile() && tree.contentOf(path).equals(content)) continue;
    if (entry && !(entry.isFile() && oldRecord?.files.has(name))) tree.refuseForeign(path);
    writes.set(name, content);
  }
  const newRecord = { source: displayPath(folder.path, source), files: new Set(files.keys()) };
  return { ...planRemovals(folder, oldRecord, newRecord), writes, unchanged: files.size - writes.size };
}

/** Plans the removal of a folder's output if its overlay is gone. */
export function planOrphan(tree: OutputTree, folder: OutputFolder, session: Session): FolderPlan | undefined {
  const { workspace } = session;
  const hasKustomization = (path: string): boolean => {
    const info = workspace.stat(path);
    return info?.kind === 'directory' && session.kustomizationFilesIn(info.realPath).length > 0;
  };
  if (hasKustomization(resolve(workspace.workingDirectory, folder.overlay))) return undefined;
  const record = tree.recordOf(folder);
  // The output may have been rendered from another working directory.
  return record && !hasKustomization(resolve(folder.path, record.source))
    ? planRemovals(folder, record, undefined)
    : undefined;
}

function planRemovals(
  folder: OutputFolder,
  oldRecord: RenderRecord | undefined,
  newRecord: RenderRecord | undefined,
): FolderPlan {
  const isFile = (name: string): boolean => folder.entries.get(name)?.isFile() === true;
  return {
    folder,
    writes: new Map(),
    removals: [...(oldRecord?.files ?? [])].filter((name) => !newRecord?.files.has(name) && isFile(name)),
    leftovers: [...folder.entries.keys()].filter((name) => isTemporaryName(name) && isFile(name)),
    unchanged: 0,
    oldRecord,
    newRecord,
  };
}

/** The source does not count: it differs between checkouts if the output is outside the repository. */
export function listsSameFiles(a: RenderRecord | undefined, b: RenderRecord | undefined): boolean {
  return a !== undefined && a.files.size === b?.files.size && [...a.files].every((name) => b.files.has(name));
}

/** The names of the files that a plan writes and removes. The record is named only if nothing else changes. */
export function changesOf({
  writes,
  removals,
  oldRecord,
  newRecord,
}: FolderPlan): Record<'written' | 'removed', readonly string[]> {
  if (writes.size > 0 || removals.length > 0 || listsSameFiles(oldRecord, newRecord))
    return { written: [...writes.keys()], removed: removals };
  return newRecord ? { written: [RECORD_NAME], removed: [] } : { written: [], removed: [RECORD_NAME] };
}
