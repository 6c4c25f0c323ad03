import { parse } from "yaml";

// CRDs that a server refuses or takes. test/check/crd-faults.real.test.ts holds a real one to the same verdicts.
// A line starts with "-" if the CRD is refused, and with "+" if it is taken. The rest is YAML without its outer braces.

/** The schema of the field `spec`. */
const FIELDS = String.raw`
+ type: string
- description: no type
+ x-kubernetes-preserve-unknown-fields: true
- type: object, x-kubernetes-preserve-unknown-fields: false
- type: "null"
- type: text
- type: array
- type: array, items: [{type: string}]
- type: array, items: {}
- type: array, items: {type: string}, uniqueItems: true
- type: array, items: {type: string}, additionalItems: false
- type: object, additionalProperties: {}
+ type: object, additionalProperties: false
- type: object, properties: {a: null}
- type: object, properties: {a: {type: string}}, additionalProperties: false
- type: object, properties: {a: {type: string}}, additionalProperties: {type: string}
+ type: object, properties: {a: {type: string}}, additionalProperties: true
+ type: object, properties: {}, additionalProperties: {type: string}
- type: object, patternProperties: {a: {type: string}}
+ type: object, patternProperties: {}, definitions: {}, id: ""
- type: object, definitions: {a: {type: string}}
- type: object, dependencies: {a: [b]}
- type: object, id: a
- type: object, $schema: "http://json-schema.org/draft-07/schema#"
- $ref: "#/definitions/a"
+ type: string, properties: {a: {type: string}}, items: {type: string}, minimum: 3, maximum: 1
- type: string, pattern: "^(?!a)"
- type: string, pattern: "(a"
- type: string, pattern: '(a)\1'
- type: string, pattern: "a{1001}"
- type: string, pattern: '\u00e9'
+ type: string, pattern: '(?i)^\pL[[:alpha:]]\z'
+ type: string, format: nonsense, enum: [1]
+ x-kubernetes-int-or-string: true
+ x-kubernetes-int-or-string: true, type: string
+ x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]
+ x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}, {pattern: a}]
- x-kubernetes-int-or-string: true, anyOf: [{type: string}, {type: integer}]
- x-kubernetes-int-or-string: true, oneOf: [{type: integer}, {type: string}]
- x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true
- anyOf: [{type: integer}, {type: string}]
+ type: string, anyOf: [{type: integer}, {type: string}]
- type: string, oneOf: [{description: a}]
- type: string, not: {default: a}
- type: string, allOf: [{nullable: true}]
+ type: string, allOf: [{nullable: false, example: a, format: date}]
- type: string, anyOf: [{pattern: "("}]
- type: string, anyOf: [{x-kubernetes-validations: [{rule: "true"}]}]
- type: object, anyOf: [{additionalProperties: {}}]
- type: object, properties: {a: {type: string}}, oneOf: [{properties: {a: {type: string}}}]
+ type: object, oneOf: [{properties: {a: {minLength: 1}}}, {required: [b]}]
- type: object, oneOf: [{properties: {metadata: {}}}]
- type: object, x-kubernetes-embedded-resource: true
- x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true
+ type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true
- type: object, x-kubernetes-embedded-resource: true, properties: {kind: {type: integer}}
- type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, additionalProperties: true
+ type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object, properties: {labels: {type: object}}}}
+ type: object, x-kubernetes-embedded-resource: true, properties: {kind: {type: string, default: Pod}}
- type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object, properties: {labels: {type: object, additionalProperties: {type: string, default: a}}}}}
- type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}}
- type: string, x-kubernetes-map-type: atomic
- type: object, x-kubernetes-map-type: set
- type: string, x-kubernetes-list-type: set
- type: array, items: {type: string}, x-kubernetes-list-type: ""
- type: array, items: {type: string, nullable: true}, x-kubernetes-list-type: set
- type: array, items: {type: object}, x-kubernetes-list-type: set
+ type: array, items: {type: object, x-kubernetes-map-type: atomic}, x-kubernetes-list-type: set
+ type: array, items: {type: array, items: {type: string}}, x-kubernetes-list-type: set
- type: array, items: {type: array, items: {type: string}, x-kubernetes-list-type: set}, x-kubernetes-list-type: set
- type: array, items: {type: object}, x-kubernetes-list-type: map
- type: array, items: {type: string}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]
- type: array, items: {type: object}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]
- type: array, items: {type: object, required: [a], properties: {a: {type: string}}}, x-kubernetes-list-map-keys: [a]
+ type: array, items: {type: object, required: [a], properties: {a: {type: string}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]
- type: array, items: {type: object, required: [a], properties: {a: {type: string}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, a]
- type: array, items: {type: object, properties: {a: {type: string}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]
+ type: array, items: {type: object, properties: {a: {type: string, default: ""}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]
- type: array, items: {type: object, required: [a], properties: {a: {type: object}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]
- type: array, items: {type: object, required: [a], properties: {a: {type: string, nullable: true}}}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]
- type: integer, default: big
- type: integer, default: 1.5
+ type: number, default: 1
- type: integer, minimum: 1, default: 0
- type: integer, minimum: 1, exclusiveMinimum: true, default: 1
- type: integer, multipleOf: 2, default: 3
- type: string, enum: [a], default: b
- type: string, minLength: 1, default: ""
- type: string, pattern: "^a", default: b
- type: string, format: date, default: today
+ type: string, format: duration, default: 2w
+ x-kubernetes-int-or-string: true, default: true
+ x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], default: 5%
- type: object, default: {a: 1}
+ type: object, x-kubernetes-preserve-unknown-fields: true, default: {a: {b: 1}}
- type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: object}}, default: {a: {b: 1}}
+ type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}, default: [{a: 1}]
+ type: object, additionalProperties: true, default: {a: 1}
- type: object, additionalProperties: {type: string}, default: {a: 1}
+ type: object, additionalProperties: {type: string, default: 1}
- type: object, required: [a], properties: {a: {type: string, default: x}}, default: {}
- type: object, properties: {a: {type: string}}, default: {a: null}
+ type: object, properties: {a: {type: string, nullable: true}}, default: {a: null}
- type: object, properties: {a: {type: string}}, oneOf: [{required: [a]}], default: {}
- type: array, items: {type: string, default: 1}
+ type: array, items: {type: string}, x-kubernetes-list-type: set, default: [a, a]
- type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, default: {}
+ type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, default: {apiVersion: v1, kind: Pod, metadata: {name: a}}
- type: integer, default: 1, x-kubernetes-validations: [{rule: self > 1}]
- type: object, default: {}, properties: {a: {type: integer, default: 2}}, x-kubernetes-validations: [{rule: self.a > 1}]
+ type: integer, default: 1, x-kubernetes-validations: [{rule: self == oldSelf}]
- type: integer, x-kubernetes-validations: [{rule: " "}]
- type: integer, x-kubernetes-validations: [{rule: "true", message: " "}]
- type: integer, x-kubernetes-validations: [{rule: "true", message: "a\nb"}]
+ type: integer, x-kubernetes-validations: [{rule: "true\n", message: "a\n"}]
- type: integer, x-kubernetes-validations: [{rule: "true ||\nfalse"}]
+ type: integer, x-kubernetes-validations: [{rule: "true ||\nfalse", message: a}]
- type: integer, x-kubernetes-validations: [{rule: "true ||\nfalse", messageExpression: "'a'"}]
- type: integer, x-kubernetes-validations: [{rule: "true", messageExpression: " "}]
- type: integer, x-kubernetes-validations: [{rule: "true", messageExpression: self}]
- type: integer, x-kubernetes-validations: [{rule: "true", messageExpression: "'a' + self"}]
- type: integer, x-kubernetes-validations: [{rule: "true", messageExpression: must be small}]
+ type: integer, x-kubernetes-validations: [{rule: "true", messageExpression: "'%d'.format([oldSelf])"}]
- type: integer, x-kubernetes-validations: [{rule: "true", reason: Bad}]
- type: integer, x-kubernetes-validations: [{rule: "true", reason: ""}]
- type: integer, x-kubernetes-validations: [{rule: "true", optionalOldSelf: true}]
- type: integer, x-kubernetes-validations: [{rule: "true", optionalOldSelf: false}]
- type: integer, x-kubernetes-validations: [{rule: self > oldSelf, optionalOldSelf: true}]
+ type: integer, x-kubernetes-validations: [{rule: self > oldSelf.orValue(0), optionalOldSelf: true}]
- type: integer, x-kubernetes-validations: [{rule: oldSelf.hasValue()}]
- type: object, x-kubernetes-validations: [{rule: "true", fieldPath: .a}]
- type: object, properties: {a: {type: string}}, x-kubernetes-validations: [{rule: "true", fieldPath: a}]
+ type: object, properties: {a.b: {type: string}}, x-kubernetes-validations: [{rule: "true", fieldPath: "['a.b']"}]
+ type: object, additionalProperties: {type: string}, x-kubernetes-validations: [{rule: "true", fieldPath: .any}]
- type: array, items: {type: string}, x-kubernetes-validations: [{rule: "true", fieldPath: "[0]"}]
- type: array, maxItems: 2, items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}
- type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}
+ type: array, maxItems: 2, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: object, required: [a], properties: {a: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}
+ type: object, maxProperties: 2, additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}
- x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: "true"}]
- type: array, items: {x-kubernetes-preserve-unknown-fields: true}, x-kubernetes-validations: [{rule: "true"}]
- type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: has(self.a)}]
- type: object, additionalProperties: true, x-kubernetes-validations: [{rule: has(self.a)}]
+ type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: self.kind != self.metadata.name}]
`;

/** The root of the schema, which has `type: object` unless the line says otherwise. */
const ROOTS = `
- type: string
- type: ""
+ type: "", x-kubernetes-preserve-unknown-fields: true
- nullable: true
- additionalProperties: {type: string}
- properties: {kind: {type: integer}}
- properties: {kind: {type: string, default: Widget}}
- properties: {metadata: {type: string}}
- properties: {metadata: {type: object, description: The metadata}}
- properties: {metadata: {type: object, required: [name]}}
- properties: {metadata: {type: object, properties: {labels: {type: object}}}}
- properties: {metadata: {type: object, properties: {name: {type: string, default: a}}}}
- properties: {metadata: {type: object, x-kubernetes-validations: [{rule: "true"}]}}
+ properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 9}}}}
- oneOf: [{properties: {a: {}}}]
+ properties: {a: {type: object}}, oneOf: [{properties: {a: {required: [b]}}}]
- properties: {a: {type: object}}, oneOf: [{properties: {a: {properties: {b: {}}}}}]
+ x-kubernetes-validations: [{rule: self.metadata.name != self.kind}]
- x-kubernetes-validations: [{rule: self.metadata.namespace != ''}]
- x-kubernetes-validations: [{rule: has(self.metadata.labels)}]
`;

/** Members of the one version. */
const VERSIONS = `
- name: v1.0
- name: 1v
- storage: false
- schema: {}
- deprecationWarning: old
+ deprecated: true, deprecationWarning: été passé
- deprecated: true, deprecationWarning: ""
- deprecated: true, deprecationWarning: "a\\nb"
- deprecated: true, deprecationWarning: ${"é".repeat(129)}
+ subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a, labelSelectorPath: ""}}
- subresources: {scale: {specReplicasPath: .status.a, statusReplicasPath: .status.a}}
- subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .spec.a}}
- subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a, labelSelectorPath: .a}}
- subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, anyOf: [{required: [spec]}]}}
- subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, maxProperties: 9}}
+ subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, required: [spec], x-kubernetes-preserve-unknown-fields: true}}
+ additionalPrinterColumns: [{name: A, type: date, format: byte, jsonPath: ".a[", priority: -1}, {name: A, type: string, jsonPath: .}]
- additionalPrinterColumns: [{name: "", type: string, jsonPath: .a}]
- additionalPrinterColumns: [{name: A, type: object, jsonPath: .a}]
- additionalPrinterColumns: [{name: A, type: string, format: uri, jsonPath: .a}]
- additionalPrinterColumns: [{name: A, type: string, jsonPath: a}]
+ selectableFields: [{jsonPath: .spec.name}, {jsonPath: .spec.count}, {jsonPath: .spec.labels.a}]
- selectableFields: [{jsonPath: .spec.name}, {jsonPath: .spec.name}]
- selectableFields: [{jsonPath: spec.name}]
- selectableFields: [{jsonPath: ""}]
- selectableFields: [{jsonPath: .spec.colour}]
- selectableFields: [{jsonPath: .spec.ratio}]
- selectableFields: [{jsonPath: .spec.port}]
- selectableFields: [{jsonPath: .spec.numbers}]
- selectableFields: [{jsonPath: ".spec['name']"}]
- selectableFields: [{jsonPath: .metadata.name}]
- selectableFields: [${[..."abcdefghi"].map((key) => `{jsonPath: .spec.labels.${key}}`)}]
`;

const webhook = (client) =>
  `conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {${client}}}}`;

/** Members of `spec`. */
const SPECS = `
- group: example
- group: other.com
- scope: Namespace
- preserveUnknownFields: true
- versions: []
- versions: [{name: v1, storage: true, schema: &s {openAPIV3Schema: {type: object}}}, {name: v2, storage: true, schema: *s}]
- versions: [{name: v1, storage: true, schema: &s {openAPIV3Schema: {type: object}}}, {name: v1, schema: *s}]
- names: {plural: widgets, kind: My_Widget}
- names: {plural: widgets, kind: ${"W".repeat(60)}}
+ names: {plural: widgets, kind: ${"W".repeat(63)}, listKind: Widgets}
- names: {plural: widgets, kind: Widget, listKind: Widget}
- names: {plural: widgets, kind: Widget, listKind: Widget List}
- names: {plural: widgets, kind: Widget, singular: Widget}
- names: {plural: widgets, kind: Widget, shortNames: [WG]}
- names: {plural: widgets, kind: Widget, categories: [""]}
+ names: {plural: widgets, kind: widget, singular: widgets, shortNames: [w, w]}
- conversion: {}
+ conversion: {strategy: None, webhook: {conversionReviewVersions: []}}
- conversion: {strategy: None, webhook: {conversionReviewVersions: [v1]}}
- conversion: {strategy: Webhook}
- conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v2], clientConfig: {url: "https://a"}}}
- conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1, v1], clientConfig: {url: "https://a"}}}
- conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1, V2], clientConfig: {url: "https://a"}}}
+ ${webhook('url: "HTTPS://a:8443/b?", caBundle: Cg==')}
- ${webhook("")}
- ${webhook('url: "http://a"')}
- ${webhook('url: "https://a?b"')}
- ${webhook('url: "https://u@a"')}
- ${webhook('url: "https://a", service: {name: a, namespace: b}')}
+ ${webhook("service: {name: A_, namespace: b, path: /a.b/c/}")}
- ${webhook('service: {name: a, namespace: ""}')}
- ${webhook("service: {name: a, namespace: b, port: 0}")}
- ${webhook("service: {name: a, namespace: b, path: convert}")}
- ${webhook("service: {name: a, namespace: b, path: /a//b}")}
- ${webhook("service: {name: a, namespace: b, path: /Convert}")}
`;

/** The annotations of a CRD in a group of Kubernetes. */
const APPROVALS = `
- a: b
- api-approved.kubernetes.io: approved
+ api-approved.kubernetes.io: "unapproved, experimental"
+ api-approved.kubernetes.io: "https://example.com/pull/1"
`;

/** A rule on an object with PROPERTIES. These lines are CEL. */
const RULES = String.raw`
- self.count >
- self.count = 1
- (self.count > 1
- self.name == 'a
- self.name == '\d'
+ self.name == r'\d' || self.name == """it's""" // a comment
+ self . name . size ( ) > - -1
+ self.numbers.all(trueish, trueish > 0)
- self.count > 1 and self.count < 3
- self.count
- self.port
- self.colour == 'red'
- has(self.colour)
- has(self)
- count > 1
- self.name.first == 'a'
- self.free == 1
- self.a-b == 1
+ self.a__dash__b == 1 && self.__namespace__ == self.namespace
+ self.labels.anything == 'a' && has(self.labels.b) && 'c' in self.labels
- 'name' in self
- self['name'] == 'a'
- self.count == '1'
- self.count == 1.0
+ self.count < 1.5 && self.ratio > 1
- self.count + self.ratio > 1
- self.name + 1 == 'a'
- self.name != null
+ self.inner != null && self.wait != null
- self.inner == self.other
+ self.inner == oldSelf.inner
- self.wait > '1h'
+ self.wait > duration('1h') && self.since - self.wait < self.since
- self.wait > duration('1d')
- self.since > timestamp('today')
- int('a') == 1
- self.name.matches('(')
- self.name.find('(?=a)') == ''
- self.name.length() > 1
- self.name.isPolite()
- size(self.count) > 1
- self.numbers.contains(1)
- self.name in self.numbers
- self.count.all(n, n > 0)
- self.numbers.all(n, n)
- self.numbers.all(n > 0)
- self.numbers.all(n, m > 0)
- self.numbers.map(n, n * 2)
- self.numbers.filter(n, n > 1).map(n, string(n))[0] == 1
- self.labels.all(k, k > 1)
- self.labels.all(k, v, v > 1)
- self.labels.all(k, k, true)
+ self.labels.transformMap(k, v, v.size()).all(k, v, v < 9)
- (self.count > 1 ? 'a' : 1) == 1
- !self.name
- self.name && true
+ type(self.port) == int ? self.port > 0 : self.port.endsWith('%')
+ type(self.wait) == google.protobuf.Duration
- self.count in [1, 'a']
+ '%s %d'.format(['a', 1]) != '' && [[], [1]].size() == 2
- '%d'.format([self.name]) == ''
- '%s %s'.format([self.name]) == ''
- self.?name == 'a'
- self.?name.orValue(1) == 1
- self.?colour.hasValue()
+ self.?inner.size.orValue(1) == 1 && self.labels[?'a'].hasValue()
- quantity(self.name) > quantity('1')
- quantity(self.name).sign() == 1
- url(self.name).host == 'a'
- isIP(self.count)
- self.count == 9223372036854775808
- math.greatest(1, 2) == 2
- cel.bind(a, 1, a == 1)
`;

const text = { type: "string", maxLength: 20 };
const integer = { type: "integer" };
export const PROPERTIES = {
  count: integer,
  ratio: { type: "number" },
  name: text,
  namespace: text,
  "a-b": integer,
  port: { "x-kubernetes-int-or-string": true },
  free: { "x-kubernetes-preserve-unknown-fields": true },
  wait: { ...text, format: "duration" },
  since: { ...text, format: "date-time" },
  numbers: { type: "array", maxItems: 4, items: integer },
  labels: { type: "object", maxProperties: 4, additionalProperties: text },
  inner: { type: "object", properties: { size: integer } },
  other: { type: "object", properties: { size: integer } },
};

function crdWith({ metadata = {}, spec = {}, version = {}, root = {} }) {
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties: PROPERTIES } }, ...root };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.faults.example.com", ...metadata },
    spec: {
      group: "faults.example.com",
      scope: "Namespaced",
      names: { plural: "widgets", kind: "Widget" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, ...version }],
      ...spec,
    },
  };
}

export const crdWithField = (spec) => crdWith({ root: { properties: { spec } } });
export const crdWithRule = (rule) =>
  crdWithField({ type: "object", properties: PROPERTIES, "x-kubernetes-validations": [{ rule }] });

const members = (line) => parse(`{${line}}`);

const casesOf = (lines, make) =>
  lines
    .trim()
    .split("\n")
    .map((line) => ({ line, isRefused: line.startsWith("-"), crd: make(line.slice(2)) }));

export const CRD_FAULTS = [
  ...casesOf(FIELDS, (line) => crdWithField(members(line))),
  ...casesOf(ROOTS, (line) => crdWith({ root: members(line) })),
  ...casesOf(VERSIONS, (line) => crdWith({ version: members(line) })),
  ...casesOf(SPECS, (line) => crdWith({ spec: members(line) })),
  ...casesOf(APPROVALS, (line) =>
    crdWith({ metadata: { name: "widgets.x.k8s.io", annotations: members(line) }, spec: { group: "x.k8s.io" } }),
  ),
  ...casesOf(RULES, crdWithRule),
];

const strings = { type: "array", items: { type: "string" } };

/** The server refuses the first two for their cost. */
export const COSTLY = [
  { ...strings, "x-kubernetes-validations": [{ rule: "self.all(a, self.exists_one(b, a == b))" }] },
  { ...strings, items: { type: "string", "x-kubernetes-validations": [{ rule: "self.matches('^[a-z]+$')" }] } },
  { ...strings, "x-kubernetes-validations": [{ rule: "self.all(a, a != '')" }] },
].map((field, at) => ({ crd: crdWithField(field), isRefused: at < 2 }));
