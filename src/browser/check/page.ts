import { type Content, element } from "../dom.js";
import { loadIndex } from "../site.js";
import { coverageNote, type Page, pageTitle, type View } from "../view.js";
import { Checker } from "./checker.js";
import { keepChoice, targetsOf } from "./choice.js";
import { choiceControls } from "./controls.js";
import type { Targets } from "./messages.js";

export async function checkPage(view: View): Promise<Page> {
  const targets = targetsOf(view);
  const indexes = await Promise.all(targets.steps.slice(-1).map(loadIndex));
  const checker = new Checker(view, targets);
  const content = [
    pageTitle("Check a manifest"),
    element("p", { class: "lead" }, "The findings of kubeschemas validate. The text stays in this tab."),
    choiceControls(view),
    checker.node,
    limits(targets),
    indexes.map(coverageNote),
  ];
  const onShown = (): void => {
    keepChoice(view.route);
    checker.catchUp();
  };
  return { title: `Check · ${view.collection.name}`, content, onShown, onReturn: onShown };
}

function limits({ gates }: Targets): Content {
  const assumed =
    gates === "all" ? "every feature gate and API version on" : "its default feature gates and API versions";
  const text = [
    `This checks each resource as a new one, on a server with ${assumed}.`,
    "CRDs come from the text or the site: an operator's newest version, unless you choose another.",
    "It cannot know what only your cluster does: its webhooks, quotas and permissions, the objects that it holds,",
    "and any policy that is not in the text.",
  ];
  return element("p", { class: "coverage" }, text.join(" "));
}
