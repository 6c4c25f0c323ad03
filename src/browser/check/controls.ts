import { familyOf, newestPatches, projectOf, sortTags, versionOf } from "../../api/versions.js";
import { collectionNames, findCollection } from "../../indexes/find-collection.js";
import { hasBuiltIns } from "../collections.js";
import { button, type Content, element } from "../dom.js";
import { shortMinor } from "../history.js";
import { options, select } from "../picker.js";
import { go } from "../route.js";
import type { View } from "../view.js";
import { stepsOfAdded, targetsOf, withAdded } from "./choice.js";

/** The line that says what the text is checked against, and changes it. The header picks the release. */
export function choiceControls(view: View): HTMLElement {
  const { history, collection, route } = view;
  const { steps, added } = targetsOf(view);
  const span = steps.length > 0 ? steps : (added[0] ?? []);
  const later = history.minors.filter((minor) => history.isBefore(collection.name, minor));
  return element(
    "div",
    { class: "sides" },
    element("span", {}, "Against ", element("b", {}, collection.name)),
    spanPicker("End of the span", span, later, (check) => go({ ...route, check })),
    collection.type === "release" && gatesPicker(view),
    route.with?.map((each) => addedControls(view, each)),
    adder(view),
  );
}

function spanPicker(label: string, span: string[], later: string[], pick: (end: string) => void): Content {
  const end = span.length > 1 ? (span.at(-1) as string) : "";
  const ends = [...new Set(["", ...later, end])];
  const choices = options(ends, end, (name) => (name ? `and each minor up to ${shortMinor(name)}` : "alone"));
  return later.length > 0 && select(label, choices, pick);
}

function gatesPicker({ route }: View): HTMLElement {
  const choices = options(["", "all"], route.gates ?? "", (gates) => `${gates || "default"} feature gates`);
  return select("Feature gates", choices, (gates) => go({ ...route, gates }));
}

/** One project or set of CRDs that was added: its version, the end of its span, and a way to take it out. */
function addedControls({ root, route }: View, added: string): HTMLElement {
  const family = familyOf(added);
  const steps = stepsOfAdded(root, added) ?? [];
  const [first = added] = steps;
  const versions = projectOf(first) ? sortTags(collectionNames(root), family) : [];
  const later = newestPatches(versions.slice(versions.indexOf(first) + 1), family);
  const choose = (choice: string): void => go(withAdded(route, choice));
  const remove = (): void => go({ ...route, with: route.with?.filter((each) => each !== added) });
  return element(
    "span",
    { class: "added" },
    element("span", {}, "with ", element("b", {}, family)),
    versions.length > 0 && select(`Version of ${family}`, options(versions.toReversed(), first, versionOf), choose),
    spanPicker(`End of the span of ${family}`, steps, later, (end) =>
      choose(end ? `${first}..${versionOf(end)}` : first),
    ),
    button("×", remove, { "aria-label": `Take out ${family}` }),
  );
}

function adder({ root, route, collection }: View): Content {
  const taken = new Set([collection.name, ...(route.with ?? [])].map(familyOf));
  const families = new Set(root.collections.filter((each) => !hasBuiltIns(each)).map(({ name }) => familyOf(name)));
  const offered = [...families].filter((family) => !taken.has(family));
  const choices = options(["", ...offered], "", (family) => family || "Choose an operator's version…");
  const add = (family: string): void => go(withAdded(route, findCollection(root, family)?.name ?? family));
  return offered.length > 0 && select("Add an operator", choices, add);
}
