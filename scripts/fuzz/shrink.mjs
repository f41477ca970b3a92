/** Removes files, entries and items from a tree for as long as `stillDiffers` holds. */
export async function shrink(tree, stillDiffers) {
  const smallest = structuredClone(tree);
  async function reduce(parent) {
    let removedAny = false;
    for (const key of Object.keys(parent).reverse()) {
      const value = parent[key];
      if (value === undefined) continue;
      if (Array.isArray(parent)) parent.splice(Number(key), 1);
      else delete parent[key];
      if (await stillDiffers(smallest)) {
        removedAny = true;
        continue;
      }
      if (Array.isArray(parent)) parent.splice(Number(key), 0, value);
      else parent[key] = value;
      if (typeof value === 'object' && !ArrayBuffer.isView(value) && (await reduce(value))) removedAny = true;
    }
    return removedAny;
  }
  while (await reduce(smallest));
  return smallest;
}

/** Removes the settings that a build fails on, one by one. Gives undefined if that is not enough. */
export async function mend(tree, failureOf) {
  const mended = structuredClone(tree);
  const kustomizations = Object.keys(mended).filter((path) => path.endsWith('kustomization.yaml'));
  const settings = kustomizations.flatMap((path) =>
    Object.keys(mended[path][0])
      .reverse()
      .map((key) => ({ map: mended[path][0], key })),
  );
  let failure = await failureOf(mended);
  async function removeCause() {
    const isStructure = ({ key }) => ['resources', 'bases', 'components'].includes(key);
    for (const { map, key } of settings.toSorted((a, b) => isStructure(a) - isStructure(b))) {
      const value = map[key];
      if (value === undefined || key === 'kind' || key === 'resources') continue;
      map[key] = undefined;
      const next = await failureOf(mended);
      if (next !== failure) {
        failure = next;
        return true;
      }
      map[key] = value;
    }
    return false;
  }
  while (failure !== undefined) if (!(await removeCause())) return undefined;
  return mended;
}
