// What npm runs in a checkout before it installs or packs one.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;

// For `npm install -g git+URL`, npm runs a second install in its temporary clone, and passes --global on
// to it by mistake. These two steps undo what follows from that.

/** The second install links the clone into the global folder, and npm then unpacks into that link. */
function replaceLinkToClone() {
  const folder = join(
    env.npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules/kbuild',
  );
  const isLink = existsSync(folder) && lstatSync(folder).isSymbolicLink();
  if (!isLink || realpathSync(folder) !== realpathSync('.')) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

/** It also installs nothing into the clone, so the compilers are missing. */
function installIntoClone() {
  const here = ['--global=false', '--location=project', '--prefix=.'];
  execFileSync(process.execPath, [env.npm_execpath, 'ci', ...here, '--include=dev', '--ignore-scripts'], {
    stdio: 'inherit',
  });
}

const isInGitClone = env._PACOTE_NO_PREPARE_ !== undefined;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
if (isInGitClone && isGlobal) replaceLinkToClone();
if (!existsSync('node_modules/esbuild')) installIntoClone();
await import('./build.mjs');
