import type { KindName } from "../api/kind-name.js";
import { LATEST } from "../api/versions.js";
import { findCollection } from "../indexes/find-collection.js";
import { button, code, element, fill, section } from "./dom.js";
import { BASE_URL } from "./site.js";
import type { View } from "./view.js";

/** The choice holds from one page to the next. */
let isStrict = true;

/** What to paste where, for one kind or for the whole collection. */
export function usage(view: View, kind?: KindName): HTMLElement {
  const lines = element("div", { class: "usage" });
  const draw = (): void => {
    const folder = `${BASE_URL}${view.collection.name}${isStrict ? "-strict" : ""}`;
    const file = kind ? `${kind.apiVersion.replace("/", "-")}/${kind.kind}`.toLowerCase() : "all";
    fill(
      lines,
      copyLine("Schema URL", `${folder}/${file}.json`),
      copyLine("kubeconform", kubeconformCommand(view)),
      // all.json words more mistakes than a kind's file, and suits a file with several kinds.
      copyLine("Editor modeline", `# yaml-language-server: $schema=${folder}/all.json`),
    );
  };
  const toggle = element("input", { type: "checkbox", checked: isStrict });
  toggle.addEventListener("change", () => {
    isStrict = toggle.checked;
    draw();
  });
  draw();
  return section("Use it", element("label", {}, toggle, "Strict: refuse unknown fields"), lines);
}

function kubeconformCommand({ collection, root }: View): string {
  const { name, type } = collection;
  // A set of CRDs has no built-in kinds, so those come from the newest release.
  const isCustom = type === "crds" || type === "project";
  const release = type === "release" ? name : isCustom ? findCollection(root, LATEST)?.name : undefined;
  const words = [
    "kubeconform",
    ...(isStrict ? ["-strict"] : []),
    ...(release ? ["-kubernetes-version", release.replace(/^v/, ""), "-schema-location", releaseLocation()] : []),
    ...(type === "release" ? [] : ["-schema-location", template(name, !isCustom)]),
    "manifest.yaml",
  ];
  return words.map(shellWord).join(" ");
}

/** kubeconform takes a location that ends in "json" for a template. */
const releaseLocation = (): string =>
  BASE_URL.endsWith("json/") ? template("{{.NormalizedKubernetesVersion}}") : BASE_URL.slice(0, -1);

/** To kubeconform, the core group's name is "v1". */
function template(collection: string, hasCoreGroup = true): string {
  const group = hasCoreGroup ? '{{if ne .Group "v1"}}{{.Group}}-{{end}}' : "{{.Group}}-";
  return `${BASE_URL}${collection}{{.StrictSuffix}}/${group}{{.ResourceAPIVersion}}/{{.ResourceKind}}.json`;
}

const shellWord = (word: string): string => (/^[\w%./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function copyLine(label: string, text: string): HTMLElement {
  const shown = code(text);
  const copy = async (): Promise<void> => {
    control.textContent = (await copyText(shown)) ? "Copied" : "Selected";
    setTimeout(() => fill(control, "Copy"), 1500);
  };
  const control = button("Copy", copy, { "aria-label": `Copy: ${label}` });
  return element("div", {}, element("span", {}, label), shown, control);
}

/** A page from a plain http:// host has no clipboard, and must copy a selection. */
async function copyText(node: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(node.textContent);
    return true;
  } catch {
    getSelection()?.selectAllChildren(node);
    return document.execCommand("copy");
  }
}
