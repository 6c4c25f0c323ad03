/** Whether it stands for many API groups, as `*.aws.upbound.io` does. */
export const isGroupPattern = (pattern: string): boolean => pattern.startsWith("*.");

/** `*.example.com` matches every group below example.com, and not that group itself. */
export const matchesGroup = (pattern: string, group: string): boolean =>
  isGroupPattern(pattern) ? group.endsWith(pattern.slice(1)) : group === pattern;
