// The clients import this, so it holds no schema. Match each of these in any case.

/** The endings that never name anything else, such as the file that holds a secret. */
export const sureSecretName = "(?:password|passwd|passphrase|secret|token|api[_-]?key)";

/** How the name of a variable, field, flag or header ends if it holds a secret. */
export const secretName = `(?:${sureSecretName}|credentials?|authorization|cookie|(?:access|private|secret|[_-])key)`;

/** What stands between such a name and the secret in a header. */
export const scheme = "(?:basic|bearer|token) ";
