// Builds the command as one bundle, which starts twice as fast as loose files, and the library with tsc.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });

buildSync({
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/cli.js',
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // A plain build needs none of these, so they stay out of what Node must parse at every start.
  external: ['#api-schema', 'ajv', 'diff', 'fast-json-patch', 'minimatch', 're2js', 'undici', 'yaml'],
  alias: { 'node:child_process': './scripts/lazy-child-process.cjs' },
  // bin/load-command.js runs the bundle as one function, and reads it as Latin-1.
  banner: { js: '(function (module, require) {"use strict";' },
  footer: { js: '})' },
  charset: 'ascii',
  minifyWhitespace: true,
  legalComments: 'none',
  define: { KBUILD_VERSION: JSON.stringify(version) },
  logLevel: 'warning',
});

copyFileSync('src/kubernetes/data/api-schema.json', 'dist/api-schema.json');
execFileSync(process.execPath, ['scripts/write-code-cache.cjs'], { stdio: 'pipe' });

if (!process.argv.includes('--command-only')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.library.json'], { stdio: 'inherit' });
}
