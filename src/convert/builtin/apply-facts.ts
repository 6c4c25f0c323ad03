import { shortDigest } from "../../base/digest.js";
import type { ReleaseFacts } from "../../facts/index.js";
import { inheritedFacts } from "../../facts/inheritance.js";
import { type Fact, typeKeys } from "../../facts/places.js";
import { keywordsOf, type Rule } from "../../facts/rule.js";
import { type ApiSurface, type Definitions, type Schema, typeName } from "../../schema/types.js";
import { mapDefinitions, mapSubschemas, resolve, rewriteSchema, without } from "../../schema/walk.js";
import { factFinder, type RuleTree, ruleTree } from "./rule-tree.js";

/** Ends the name of a definition's copy that is only decoded. */
const UNVALIDATED_SUFFIX = "_unvalidated";

/** Adds facts to the definitions that they are about. */
export function applyFacts(surface: ApiSurface, facts: ReleaseFacts): ApiSurface {
  const find = factFinder(facts.facts);
  const kinds = new Map(surface.kinds.map((kind) => [kind.definition, kind]));
  const rewriter = new Rewriter(surface.definitions, (name, definition) => {
    const keys = typeKeys(name);
    const kind = kinds.get(name);
    const omitted = (definition.required ?? []).filter((field) =>
      facts.omittedAnywhere.has(`${typeName(name)}.${field}`),
    );
    const found = find(keys ?? []);
    return [
      ...omitted.map((field): Fact => ({ type: name, path: [field], rule: { optional: true } })),
      ...(facts.ancestry ? inheritedFacts(found, name, surface.definitions, facts.ancestry) : found),
      ...(kind && definition.properties?.metadata ? facts.everyKind : []),
      ...(keys && kind?.scope === "Namespaced" ? facts.namespacedKinds : []),
    ];
  });
  return { ...surface, definitions: rewriter.all() };
}

/** Adds the enums that the release's own server declares, and nothing else. */
export function withDeclaredEnums(surface: ApiSurface, facts: ReleaseFacts): ApiSurface {
  const find = factFinder(facts.declared);
  const withEnums = (schema: Schema, { rules, below }: RuleTree): Schema =>
    mapSubschemas(Object.assign({}, schema, ...rules), (child, keyword, field) => {
      const tree = below[stepOf(keyword, field)];
      return tree ? withEnums(child, tree) : child;
    });
  return mapDefinitions(surface, (definition, name) => withEnums(definition, ruleTree(find(typeKeys(name) ?? []))));
}

/**
 * A fact about one use of a type, such as the restartPolicy in a Job's PodSpec, goes into a copy of that type.
 * The copy shares all that the fact leaves alone.
 */
class Rewriter {
  private readonly results = new Map<string, Schema>();
  private readonly unneeded = new Set<string>();

  constructor(
    private readonly declared: Definitions,
    private readonly factsAbout: (name: string, definition: Schema) => Fact[],
  ) {}

  all(): Definitions {
    const originals = [...this.declared.keys()].map((name) => [name, this.definition(name)] as const);
    return new Map([...originals, ...this.results].filter(([name]) => !this.unneeded.has(name)));
  }

  private definition(name: string): Schema {
    return this.once(name, () => {
      const declared = this.declared.get(name) ?? {};
      if (declared.$ref !== undefined) return declared;
      const definition = rewriteSchema(
        typeKeys(name) ? declared : this.withBorrowedTypesUnvalidated(declared),
        withEmptyEnumValue,
      );
      const facts = this.factsAbout(name, definition);
      return facts.length > 0 ? this.apply(definition, ruleTree(facts)) : definition;
    });
  }

  /** Another API may borrow a type such as PodSpec, and need not check it as Kubernetes does. */
  private withBorrowedTypesUnvalidated(definition: Schema): Schema {
    return rewriteSchema(definition, (node) =>
      node.$ref !== undefined && typeKeys(node.$ref) ? this.unvalidated(node) : node,
    );
  }

  private once(name: string, make: () => Schema): Schema {
    let result = this.results.get(name);
    if (!result) {
      // Marks it as under way, which ends a cycle.
      this.results.set(name, this.declared.get(name) ?? {});
      result = make();
      this.results.set(name, result);
    }
    return result;
  }

  private apply(schema: Schema, tree: RuleTree): Schema {
    if (tree.rules.some((rule) => rule.unvalidated)) return this.unvalidated(schema);
    const target = resolve(schema, this.declared);
    const { $ref } = schema;
    if ($ref === undefined || (!target.properties && this.declared.has($ref))) {
      return this.applyBelow(
        tree.rules.reduce((result, rule) => withRule(result, rule, target), schema),
        tree,
      );
    }
    if (Object.keys(tree.below).length === 0 && tree.rules.every((rule) => Object.keys(keywordsOf(rule)).length === 0))
      return schema;
    const name = `${originalName($ref)}_${shortDigest($ref, JSON.stringify(tree, lessWitness)).slice(0, 8)}`;
    this.once(name, () => this.apply(this.definition($ref), tree));
    return { ...schema, $ref: name };
  }

  private applyBelow(schema: Schema, { below }: RuleTree): Schema {
    const result = mapSubschemas(schema, (child, keyword, field) => {
      const tree = below[stepOf(keyword, field)];
      return tree ? this.apply(child, tree) : child;
    });
    const required = new Set(schema.required);
    for (const [field, { rules }] of Object.entries(below)) {
      for (const rule of schema.properties?.[field] ? rules : []) {
        if (rule.optional) required.delete(field);
        if (rule.needed) required.add(field);
      }
    }
    return required.size > 0 || schema.required ? { ...result, required: [...required] } : result;
  }

  private unvalidated(schema: Schema): Schema {
    return rewriteSchema(schema, (node) => {
      const bare = without(
        node,
        ...(Object.keys(node).filter((keyword) => VALIDATION_KEYWORDS.test(keyword)) as (keyof Schema)[]),
      );
      const copy = node.$ref === undefined ? undefined : this.unvalidatedName(originalName(node.$ref));
      return copy === node.$ref ? bare : { ...bare, $ref: copy };
    });
  }

  /** A type with nothing to validate needs no copy. */
  private unvalidatedName(name: string): string {
    const declared = this.declared.get(name) ?? {};
    const copy = this.once(name + UNVALIDATED_SUFFIX, () => this.unvalidated(declared));
    if (copy !== declared || this.definition(name) !== declared) return name + UNVALIDATED_SUFFIX;
    this.unneeded.add(name + UNVALIDATED_SUFFIX);
    return name;
  }
}

const lessWitness = (key: string, value: unknown): unknown => (key === "witness" ? undefined : value);

/** The definition that a copy was made from. */
export const originalName = (name: string): string => name.replace(/_(unvalidated|[0-9a-f]{8})$/, "");

const STEPS: Record<string, string> = { items: "[]", additionalProperties: "*" };

/** How a fact's path names a subschema. */
const stepOf = (keyword: string, field = ""): string => (keyword === "properties" ? field : (STEPS[keyword] ?? ""));

/** All that the server checks only after decoding. */
const VALIDATION_KEYWORDS =
  /^(required|enum|pattern|title|(min|max)[A-Za-z]+|uniqueItems|propertyNames|allOf|x-kubeschemas-.*)$/;

/** A cluster's spec lists enums, but not whether "" gets a default. Allow it, unless a fact knows better. */
function withEmptyEnumValue(schema: Schema): Schema {
  return schema.enum && schema.type === "string" ? { ...schema, enum: [...schema.enum, ""] } : schema;
}

/** Lists to which each rule adds. */
const ADDITIVE_KEYWORDS = ["allOf", "required", "x-kubeschemas-checks", "x-kubernetes-validations"] as const;

/** `target` is the definition behind `schema`, if that is a reference. */
function withRule(schema: Schema, rule: Rule, target: Schema): Schema {
  const result = { ...schema, ...(rule.needed && notEmpty(target)), ...keywordsOf(rule) };
  for (const keyword of ADDITIVE_KEYWORDS) {
    const [earlier, added] = [schema[keyword], rule[keyword]];
    if (Array.isArray(earlier) && Array.isArray(added)) Object.assign(result, { [keyword]: [...earlier, ...added] });
  }
  return result;
}

function notEmpty({ type, additionalProperties }: Schema): Schema {
  if (type === "string") return { minLength: 1 };
  if (type === "array") return { minItems: 1 };
  return typeof additionalProperties === "object" ? { minProperties: 1 } : {};
}
