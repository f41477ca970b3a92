// The second form is a password with a slash in it, which a port is not.
const USER = /\b([a-z]+:\/\/)([^\s/:@]*:(?!\d+\/)[^\s"]*?@(?![^\s/]*@)|[^\s/"]*@)/gi;
const QUERY = /(\bhttps?:\/\/[^\s?"]*\?)([^\s"]+)/gi;
const HARMLESS_PARAMETER = /^(?:ref|version|timeout|submodules)=/;

/** Hides the user, the password and the unknown parameters of each URL in a text: any of them may be a token. */
export function maskCredentials(text: string): string {
  if (!text.includes('://')) return text;
  return text
    .replace(USER, (whole, scheme: string, user: string) =>
      /^http/i.test(scheme) || user.includes(':') ? `${scheme}***@` : whole,
    )
    .replace(QUERY, (_, start: string, query: string) => start + query.replace(/[^&]+/g, maskParameter));
}

function maskParameter(parameter: string): string {
  return HARMLESS_PARAMETER.test(parameter)
    ? parameter
    : `${parameter.slice(0, parameter.indexOf('=') + 1)}***`;
}
