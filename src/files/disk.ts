import { lstatSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { FileInfo, FileSystem } from './file-system.ts';

/** The disk. It remembers what it has looked up, so make a new one for each run. */
export function diskFileSystem(): FileSystem {
  const known = new Map<string, FileInfo | undefined>();

  function stat(path: string): FileInfo | undefined {
    if (!known.has(path)) known.set(path, lookUp(path));
    return known.get(path);
  }

  // Resolving the parent first costs one system call a file, where `realpath` makes one for each level.
  function lookUp(path: string): FileInfo | undefined {
    const parentPath = dirname(path);
    if (parentPath === path) return { kind: 'directory', realPath: path };
    const parent = stat(parentPath);
    if (parent?.kind !== 'directory') return undefined;
    const realPath = parent.realPath === parentPath ? path : join(parent.realPath, basename(path));
    const entry = lstatSync(realPath, { throwIfNoEntry: false });
    if (!entry?.isSymbolicLink()) return entry && { kind: kindOf(entry), realPath };
    const target = statSync(realPath, { throwIfNoEntry: false });
    return target && { kind: kindOf(target), realPath: realpathSync(realPath) };
  }

  return { stat, readFile: (path) => readFileSync(path), readDirectory: (path) => readdirSync(path) };
}

function kindOf(stats: Stats): FileInfo['kind'] {
  if (stats.isFile()) return 'file';
  return stats.isDirectory() ? 'directory' : 'other';
}
