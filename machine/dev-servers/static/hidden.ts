/** Whether a relative path is, or leads through, a dotfile. */
export function isHidden(path: string): boolean {
  return /(^|[\\/])\./.test(path);
}
