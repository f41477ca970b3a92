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
      if (typeof value === 'object' && (await reduce(value))) removedAny = true;
    }
    return removedAny;
  }
  while (await reduce(smallest));
  return smallest;
}
