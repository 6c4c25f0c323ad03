import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

// How another tool's templates are told from manifests. Braces alone do not tell: an alert's text has them too.

/** Folders of templates, and what lies beside each if a tool renders it: Helm, Ansible or Backstage. */
const BESIDE = new Map([
  ["templates", ["Chart.yaml", "tasks", "roles", "ansible.cfg", "playbook.yml", "playbook.yaml", "site.yml"]],
  ["skeleton", ["template.yaml"]],
]);

/** What marks the top of a project's template. */
const SCAFFOLDS = ["cookiecutter.json", "copier.yml", "copier.yaml", "boilerplate.yml"];

const TEMPLATE_NAME = /\.(j2|jinja2?|gotmpl|tmpl|tpl)\.(ya?ml|json)$/;
/** To YAML, ytt's annotations are comments, and the values that they stand for are null. */
const YTT = /^#@ ?(load\(|data\/values|overlay\/)/m;

export function isTemplate(path: string, text: string): boolean {
  if (text.includes("#@") && YTT.test(text)) return true;
  if (!text.includes("{{") && !text.includes("{%")) return false;
  if (TEMPLATE_NAME.test(path)) return true;
  for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder)) {
    if (SCAFFOLDS.some((mark) => existsSync(join(folder, mark)))) return true;
    if (existsSync(join(folder, ".git"))) break;
    if (BESIDE.get(basename(folder))?.some((mark) => existsSync(join(dirname(folder), mark)))) return true;
  }
  return false;
}
