import { KbuildError } from '../diagnostics/error.ts';
import type { Folder } from '../files/folder.ts';
import { isHttpUrl } from '../files/remote/address.ts';
import { Suspension } from '../files/remote/remotes.ts';
import { field, itemsOf, stringScalar, textOf, type Node, type Scalar } from '../tree/node.ts';
import { inlineSource, isInlineYaml, readDocuments } from '../yaml/read.ts';
import { locateOverlay } from './build-overlay.ts';
import { locateComponent, locateResource } from './layers/entries.ts';
import type { Session, Site } from './session.ts';

/** The keys that name files, in a kustomization and in the settings of a builtin plugin. */
const FILE_KEY =
  /^(?:paths?|files|envs?|crds|configurations|patchesStrategicMerge|targetFilePath|valuesFile|additionalValuesFiles)$/i;
/** The keys of the settings that have such keys in turn. */
const SETTINGS_KEY =
  /^(?:openapi|patches|patchesJson6902|replacements|(?:configMap|secret)Generator|helmCharts)$/i;

/** Fetches all that some overlays reach, without building them. Faults are left for the builds to report. */
export async function crawl(session: Session, overlays: readonly (string | Site)[]): Promise<void> {
  const visited = new Set<string>();

  async function visit(directory: string, holdsPlugins: boolean): Promise<void> {
    const key = `${holdsPlugins}${directory}`;
    if (visited.has(key)) return;
    visited.add(key);
    const site = await patiently(() => session.site(directory));
    if (site) await visitSite(site, holdsPlugins);
  }

  async function visitSite({ folder, kustomization }: Site, holdsPlugins: boolean): Promise<void> {
    const { resources, bases, components, generators, transformers, validators } = kustomization;
    await Promise.all([
      fetchFiles(folder, kustomization.at),
      ...[...resources, ...bases].map((entry) => follow(folder, entry, locateResource, holdsPlugins)),
      ...components.map((entry) => follow(folder, entry, locateComponent, holdsPlugins)),
      ...[...generators, ...transformers, ...validators].map((entry) =>
        isInlineYaml(entry.text)
          ? fetchForPlugins(folder, () => readDocuments(inlineSource(entry)))
          : follow(folder, entry, locateResource, true),
      ),
    ]);
  }

  async function follow(
    folder: Folder,
    entry: Scalar,
    locate: typeof locateResource,
    holdsPlugins: boolean,
  ): Promise<void> {
    const entries = await patiently(() =>
      folder.expand(entry, ({ kind }) => holdsPlugins || kind === 'directory'),
    );
    await Promise.all(
      (entries ?? []).map(async (each) => {
        const info = await patiently(() => locate(session, folder, each));
        if (info?.kind === 'directory') await visit(info.realPath, holdsPlugins);
        else if (info && holdsPlugins)
          await fetchForPlugins(folder, () => session.documentsOf(folder.locateFile(each, info), each));
      }),
    );
  }

  await Promise.all(
    overlays.map(async (overlay) => {
      if (typeof overlay !== 'string') return visitSite(overlay, false);
      const directory = await patiently(() => locateOverlay(session, overlay));
      if (directory !== undefined) await visit(directory, false);
    }),
  );
}

async function fetchForPlugins(folder: Folder, read: () => readonly Node[]): Promise<void> {
  const builtIn =
    (await patiently(read))?.filter((root) => textOf(field(root, 'apiVersion')) === 'builtin') ?? [];
  await Promise.all(builtIn.map((root) => fetchFiles(folder, root)));
}

async function fetchFiles(folder: Folder, settings: Node): Promise<void> {
  await Promise.all(urlsIn(settings).map((url) => patiently(() => folder.locate(url))));
}

function urlsIn(settings: Node): Scalar[] {
  if (settings.kind !== 'map') return [];
  return [...settings.entries].flatMap(([key, value]) => {
    const items = value.kind === 'list' ? itemsOf(value) : [value];
    if (!FILE_KEY.test(key)) return SETTINGS_KEY.test(key) ? items.flatMap(urlsIn) : [];
    return items
      .map((item) => stringScalar(textOf(item).replace(/^[^=:]+=/, ''), item))
      .filter(({ text }) => isHttpUrl(text));
  });
}

/** Waits for whatever `work` needs. Gives undefined if the input is at fault. */
async function patiently<T>(work: () => T): Promise<T | undefined> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (error instanceof KbuildError) return undefined;
      if (!(error instanceof Suspension)) throw error;
      await error.resolve();
    }
  }
}
