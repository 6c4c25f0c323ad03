import { textAt } from "../base/path.js";
import { Field } from "../facts/field.js";
import { isMet, requirementsOf } from "../facts/values/selectors.js";

export const selectsLabels = (selector: unknown, labels: unknown): boolean =>
  requirementsOf(new Field(selector)).every((each) => isMet(each, textAt(labels, each.key)));
