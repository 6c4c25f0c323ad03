export interface TemplateOutput {
  /** Such as `shop/templates/web.yaml`. Undefined for what precedes the first template. */
  template: string | undefined;
  text: string;
}

/** Cuts what `helm template` prints at its comments, so that lines count from the start of each template's output. */
export function templatesIn(output: string): TemplateOutput[] {
  const [head = "", ...parts] = output.split(/^(?:---\r?\n|(?<![\s\S]))# Source: (.+)\r?\n/m);
  const templates: TemplateOutput[] = [{ template: undefined, text: head }];
  for (let at = 0; at < parts.length; at += 2)
    templates.push({ template: parts[at]?.trim(), text: parts[at + 1] ?? "" });
  return templates;
}
