import { quote } from '../diagnostics/diagnostic.ts';
import { fail } from '../diagnostics/error.ts';
import type { Location } from '../diagnostics/source.ts';
import type { FileContent } from './decode.ts';
import type { FileInfo, FileSystem } from './file-system.ts';
import { displayPath } from './paths.ts';
import { describeSystemError } from './system-error.ts';

/** A file system whose failures are diagnostics. `at` is the entry that asked for the path. */
export class Workspace {
  readonly workingDirectory: string;
  private readonly fileSystem: FileSystem;

  constructor(fileSystem: FileSystem, workingDirectory: string) {
    this.fileSystem = fileSystem;
    this.workingDirectory = workingDirectory;
  }

  display(path: string): string {
    return displayPath(this.workingDirectory, path);
  }

  stat(path: string, at?: Location): FileInfo | undefined {
    return this.reading(path, at, () => this.fileSystem.stat(path));
  }

  readDirectory(path: string, at?: Location): string[] {
    return this.reading(path, at, () => this.fileSystem.readDirectory(path));
  }

  readFile(path: string, at?: Location): FileContent {
    const { buffer, byteOffset, byteLength } = this.reading(path, at, () => this.fileSystem.readFile(path));
    return { path: this.display(path), bytes: Buffer.from(buffer, byteOffset, byteLength) };
  }

  /** Runs a read, and reports a failure as one of `path`. */
  reading<T>(path: string, at: Location | undefined, access: () => T): T {
    try {
      return access();
    } catch (error) {
      return fail(
        'unreadable-file',
        `cannot read ${quote(this.display(path))}: ${describeSystemError(error)}`,
        { at },
      );
    }
  }
}
