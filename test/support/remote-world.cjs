// Git repositories and a loopback server, shared by the tests and scripts/record-golden.mjs.
// In any text, ROOT stands for the folder of the repositories and SERVER for the server's host and port.
const { execFileSync, spawn } = require('node:child_process');
const { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } = require('node:fs');
const { createServer } = require('node:http');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');

const configMap = (name, value = name) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  value: ${value}\n`;
const listing = (...entries) => `resources: ${JSON.stringify(entries)}\n`;
const PREFIXER =
  'apiVersion: builtin\nkind: PrefixTransformer\nmetadata:\n  name: p\nprefix: p-\nfieldSpecs: [{path: metadata/name}]\n';

const PLATFORM = {
  'kustomization.yaml': listing('top.yaml'),
  'top.yaml': configMap('top'),
  'base/kustomization.yaml': `${listing('web.yaml')}configMapGenerator: [{name: made, literals: [a=b]}]\n`,
  'base/web.yaml': configMap('web', 'one'),
  'overlay/kustomization.yaml': `${listing('../base')}namePrefix: o-\n`,
  'component/kustomization.yaml': `kind: Component\n${listing('extra.yaml')}nameSuffix: -c\n`,
  'component/extra.yaml': configMap('extra'),
  'plugins/kustomization.yaml': listing('prefixer.yaml'),
  'plugins/prefixer.yaml': PREFIXER,
  'nested/kustomization.yaml': listing('git@example.invalid:team/library', 'http://SERVER/file.yaml'),
  'own-top/kustomization.yaml': listing('git@example.invalid:team/platform?ref=main'),
  'vendored/kustomization.yaml': listing('../library'),
  'ping/kustomization.yaml': listing('git@example.invalid:team/platform//pong'),
  'pong/kustomization.yaml': listing('git@example.invalid:team/platform//ping'),
  'broken/kustomization.yaml': 'namePrefx: a\n',
  'escape/file/kustomization.yaml': listing('../../top.yaml'),
  'escape/dots/kustomization.yaml': listing('../../..'),
  'escape/absolute/kustomization.yaml': listing('ROOT/private/secret.yaml'),
  'escape/link/kustomization.yaml': listing('secret.yaml'),
  'escape/link/secret.yaml': { link: 'ROOT/private/secret.yaml' },
  'escape/glob/kustomization.yaml': listing('../folder/*.yaml'),
  'escape/folder': { link: 'ROOT/private' },
  'escape/repository/kustomization.yaml': listing('file://ROOT/team/library'),
};

const SERVED = {
  '/file.yaml': configMap('file'),
  '/team/files/raw/deep.yaml': configMap('deep'),
  '/empty/empty.yaml': '',
  '/patch.yaml': configMap('file', 'patched'),
  '/prefixer.yaml': PREFIXER,
  '/settings.env': 'A=1\n',
  '/team/library': '<!DOCTYPE html>\n<p>A page about the repository</p>\n',
};

// Git reaches these through the local repositories.
const ALIASES = [
  'git@example.invalid:',
  'ssh://git@example.invalid:2222/',
  'https://example.invalid/',
  'https://github.com/',
  'git@github.com:',
  'github.com:',
];

async function startWorld() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'kbuild-test-')));
  const settings = ALIASES.map((alias) => [`url.file://${root}/.insteadOf`, alias]);
  const env = {
    GIT_ALLOW_PROTOCOL: 'file:http',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: join(root, 'none'),
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], i) => [
        [`GIT_CONFIG_KEY_${i}`, key],
        [`GIT_CONFIG_VALUE_${i}`, value],
      ]),
    ),
    KBUILD_CACHE_DIR: join(root, 'cache'),
    CI: 'true',
    no_proxy: '127.0.0.1',
  };
  const routes = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://server');
    requests.push(request.url);
    if (routes.has(pathname)) routes.get(pathname)(request, response);
    else if (pathname === '/moved.yaml') response.writeHead(302, { location: '/file.yaml' }).end();
    else if (pathname in SERVED) response.end(SERVED[pathname]);
    else if (/\/(?:info\/refs|git-upload-pack)$/.test(pathname)) serveGit(root, request, response);
    else response.writeHead(404).end();
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const host = `127.0.0.1:${server.address().port}`;
  const fill = (text) => text.replaceAll('ROOT', root).replaceAll('SERVER', host);

  function write(folder, files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(root, folder, name);
      mkdirSync(dirname(path), { recursive: true });
      if (typeof content === 'object') symlinkSync(fill(content.link), path);
      else writeFileSync(path, fill(content));
    }
    return join(root, folder);
  }

  function git(folder, ...args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const options = { cwd: join(root, folder), env: { PATH: process.env.PATH, ...env }, stdio: 'pipe' };
    return execFileSync('git', [...identity, ...args], options)
      .toString()
      .trim();
  }

  function commit(folder, files) {
    write(folder, files);
    git(folder, 'init', '--initial-branch=main');
    git(folder, 'add', '--all');
    git(folder, 'commit', '--message=Change');
    return git(folder, 'rev-parse', 'HEAD');
  }

  write('private', { 'kustomization.yaml': listing('secret.yaml'), 'secret.yaml': configMap('private') });
  commit('team/library', { 'kustomization.yaml': listing('a.yaml'), 'a.yaml': configMap('library') });
  const first = commit('team/platform', PLATFORM);
  git('team/platform', 'tag', '1.0');
  git('team/platform', 'submodule', 'add', '../library');
  commit('team/platform', { 'base/web.yaml': configMap('web', 'two') });
  write('team', {
    'platform.git': { link: 'platform' },
    'project/_git/platform': { link: '../../platform' },
  });

  return {
    root,
    env,
    routes,
    requests,
    write,
    commit,
    serveGit: (request, response) => serveGit(root, request, response),
    /** FIRST stands for the hash of the commit with the tag 1.0. */
    fill: (text) => fill(text).replaceAll('FIRST', first),
    unfill: (text) => text.replaceAll(root, 'ROOT').replaceAll(host, 'SERVER').replaceAll(first, 'FIRST'),
    stop() {
      server.closeAllConnections();
      server.close();
      rmSync(root, { recursive: true, force: true });
    },
  };
}

/** Git's smart HTTP protocol, in version 2. */
function serveGit(root, request, response) {
  const [, repository, step] = /^(.*)\/(info\/refs|git-upload-pack)/.exec(request.url);
  const isGreeting = step === 'info/refs';
  const args = [
    'upload-pack',
    '--stateless-rpc',
    ...(isGreeting ? ['--advertise-refs'] : []),
    root + repository,
  ];
  const git = spawn('git', args, { env: { PATH: process.env.PATH, GIT_PROTOCOL: 'version=2' } });
  response.setHeader(
    'content-type',
    `application/x-git-upload-pack-${isGreeting ? 'advertisement' : 'result'}`,
  );
  if (!isGreeting) request.pipe(git.stdin);
  git.stdout.pipe(response);
}

const ORIGINS = 'buildMetadata: [originAnnotations, transformerAnnotations]\n';
const traced = (...entries) => listing(...entries) + ORIGINS;

// Kustomize asks for an http(s) resource as a file first, so other hosts appear only as components.
const CASES = {
  'file-url': traced('file://ROOT/team/platform//overlay'),
  'top-of-repository': traced('file://ROOT/team/platform'),
  'dot-git': traced('file://ROOT/team/platform.git/base/?ref=1.0'),
  'underscore-git': traced('git@example.invalid:team/project/_git/platform/base?version=1.0'),
  'ref-before-version': traced('git@example.invalid:team/platform/base?version=1.0&ref=main&timeout=1m30s'),
  'broken-query': traced('git@example.invalid:team/platform/base?ref=1.0&a;b'),
  commit: traced('ssh://git@example.invalid:2222/team/platform//base?ref=FIRST'),
  github: traced('GitHub.com/team/platform/overlay?ref=1.0'),
  'github-ssh': traced('git::ssh://git@github.com/team/platform.git//base', 'github.com:team/library'),
  component: `${traced('file://ROOT/team/library')}components: ['https://example.invalid/team/platform/component']\n`,
  plugins: `${traced('file://ROOT/team/library')}transformers: ['file://ROOT/team/platform//plugins?ref=1.0']\n`,
  nested: traced('file://ROOT/team/platform//nested?ref=1.0'),
  'own-top': traced('git@example.invalid:team/platform//own-top?ref=main'),
  submodule: traced('file://ROOT/team/platform//vendored'),
  'two-refs': traced('file://ROOT/team/platform//overlay?ref=1.0', 'file://ROOT/team/platform//base'),
  'http-repository': traced('http://SERVER/team/platform//base?ref=1.0', 'http://SERVER/team/library'),
  'http-files': traced(
    'http://SERVER/moved.yaml',
    'http://SERVER/team/files/raw/deep.yaml?ref=x',
    'http://SERVER/empty/empty.yaml',
  ),
  'http-settings': `${traced('http://SERVER/file.yaml')}patches: [{path: 'http://SERVER/patch.yaml'}]
transformers: ['http://SERVER/prefixer.yaml']
configMapGenerator:
- name: made
  envs: ['http://SERVER/settings.env']
  files: ['http://SERVER/settings.env', 'key=http://SERVER/file.yaml']
`,
};

const TARGETS = { target: 'git@example.invalid:team/platform//overlay?ref=1.0' };

/** What to build for a name of `CASE_NAMES`. */
function targetOf(world, name) {
  return TARGETS[name] ?? world.write(`cases/${name}`, { 'kustomization.yaml': world.fill(CASES[name]) });
}

module.exports = {
  CASE_NAMES: Object.keys({ ...CASES, ...TARGETS }),
  listing,
  recordingOf: (name) => join(__dirname, '../golden/remote', `${name}.yaml`),
  startWorld,
  targetOf,
};
