const REMOTE = /^(?:git::)?(?:(?:https?|ssh|file):\/\/|[\w.-]+@[\w.-]+[:/]|github\.com[/:])/i;

/** Whether an entry is a URL or a git address rather than a path. */
export function isRemote(entry: string): boolean {
  return REMOTE.test(entry);
}
