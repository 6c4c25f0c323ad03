// CEL rules over one value, with what becomes of each. test/cel/cel.real.test.ts holds a real API server to the same.

const text = (more = {}) => ({ type: "string", maxLength: 40, ...more });
const list = (items, more = {}) => ({ type: "array", maxItems: 8, items, ...more });
const integer = { type: "integer" };

const PROPERTIES = {
  count: integer,
  large: integer,
  ratio: { type: "number" },
  name: text(),
  absent: text(),
  dropped: text(),
  filled: text({ default: "x" }),
  refilled: text({ default: "x" }),
  kept: text({ default: "x", nullable: true }),
  namespace: text(),
  "x-y.z": integer,
  port: { "x-kubernetes-int-or-string": true },
  wait: text({ format: "duration" }),
  weeks: text({ format: "duration" }),
  since: text({ format: "date-time" }),
  day: text({ format: "date" }),
  data: text({ format: "byte" }),
  numbers: list(integer),
  none: list(integer),
  zones: list(text(), { "x-kubernetes-list-type": "set" }),
  labels: { type: "object", maxProperties: 8, additionalProperties: text() },
  inner: { type: "object", default: {}, properties: { size: { ...integer, default: 3 }, absent: text() } },
  ports: list({ type: "object", properties: { port: integer, protocol: text({ default: "TCP" }) } }),
};

export const VALUE = {
  count: 7,
  large: 9007199254740991,
  ratio: 2,
  name: "web-12",
  dropped: null,
  refilled: null,
  kept: null,
  namespace: "shop",
  "x-y.z": 1,
  port: "50%",
  wait: "1h30.5m",
  weeks: "2 weeks",
  since: "2025-01-02T03:04:05.5+01:00",
  day: "2025-03-04",
  data: "aGk=",
  numbers: [1, 2, 2, 5],
  none: [],
  zones: ["b", "a"],
  labels: { "a.b/c": "1", d: "" },
  ports: [{ port: 80 }, { port: 53, protocol: "UDP" }],
};

const HOLD = String.raw`
self.count / 2 == 3 && self.ratio / 4.0 == 0.5
type(null) == null_type && type(self.count) != null_type
self.large + 2 == 9007199254740993
self.filled == 'x' && self.refilled == 'x' && self.inner.size == 3
!has(self.absent) && !has(self.dropped) && !has(self.kept)
self.ports.exists_one(p, p.protocol == 'TCP')
self.__namespace__ == 'shop' && self.x__dash__y__dot__z == 1
self.namespace == 'shop'
self.labels['a.b/c'] == '1' && 'd' in self.labels && size(self.labels) == 2
type(self.port) == string && self.port.endsWith('%')
self.wait == duration('90m30s') && self.weeks == duration('336h')
self.since == timestamp('2025-01-02T02:04:05.5Z') && self.day > self.since
self.since + self.wait > self.since && self.day.getFullYear() == 2025
self.data == b'hi'
self.zones == ['a', 'b'] && self.numbers != [5, 2, 2, 1]
self.name.matches('(?i)^WEB-\\d+$') && self.name.matches(r'^[[:alpha:]]+-')
self.name.find('[0-9]+') == '12' && self.name.findAll('[a-z]', 2) == ['w', 'e'] && self.name.find('z') == ''
self.name.split('-')[1] == '12' && int(self.name.substring(4)) == 12 && self.name.upperAscii() == 'WEB-12'
self.name.indexOf('-') == 3 && self.name.replace('-', '') == 'web12' && '%s:%d'.format(['a', 1]) == 'a:1'
self.numbers.isSorted() && self.numbers.sum() == 10 && self.numbers.min() == 1 && self.numbers.max() == 5
self.numbers.indexOf(2) == 1 && self.numbers.lastIndexOf(2) == 2 && self.none.sum() == 0
self.numbers.filter(n, n > 1).map(n, n * 2) == [4, 4, 10]
sets.contains(self.numbers, [5, 1]) && sets.equivalent(self.numbers, [5, 2, 1]) && !sets.intersects(self.numbers, [3])
self.numbers.all(i, n, n > i || n == 2) && self.labels.exists(k, v, k == 'd' && v == '')
self.numbers.existsOne(i, n, n == 2 && i == 2) && self.numbers.transformList(i, n, i + n) == [1, 3, 4, 8]
self.?absent.orValue('y') == 'y' && self.?name.orValue(self.absent) == 'web-12'
self.?inner.size == optional.of(3) && !self.?inner.absent.hasValue() && !has(self.?inner.absent)
self.labels[?'d'].hasValue() && self.numbers[?9].or(optional.of(1)).value() == 1
self.?name.optMap(n, n.size()).value() == 6 && !self.?absent.optFlatMap(n, optional.of(n)).hasValue()
'a.?b[?c]'.size() == 8
self.absent == 'x' || true
quantity('1Gi') == quantity('1024Mi') && quantity('500m').isLessThan(quantity('1')) && quantity('1k').compareTo(quantity('1e3')) == 0
quantity('1k').add(5).sub(quantity('2')).asInteger() == 1003 && quantity('1.5').asApproximateFloat() == 1.5
isQuantity('.5Gi') && !isQuantity('1GB') && !isQuantity('') && !isQuantity('1K') && !quantity('1.5').isInteger()
isIP('10.0.0.1') && isIP('::1') && !isIP('010.0.0.1') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0')
ip('10.0.0.1').family() == 4 && ip('127.0.0.2').isLoopback() && ip('::').isUnspecified() && ip('10.0.0.1').isGlobalUnicast()
ip('fe80::1').isLinkLocalUnicast() && ip('ff02::1').isLinkLocalMulticast() && !ip('255.255.255.255').isGlobalUnicast()
ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('2001:db8:0:0:0:0:0:1')) == '2001:db8::1'
isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0/33') && !isCIDR('10.0.0.0') && cidr('::/0').prefixLength() == 0
cidr('10.0.0.0/8').containsIP('10.2.3.4') && !cidr('10.0.0.0/8').containsIP(ip('::1')) && cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16')
cidr('10.1.2.3/16').masked() == cidr('10.1.0.0/16') && cidr('10.1.2.3/16').ip() == ip('10.1.2.3') && string(cidr('::1/128')) == '::1/128'
isURL('https://example.com') && isURL('/path') && isURL('mailto:a@example.com') && isURL('oci://example.com/a:1')
!isURL('example.com') && !isURL('') && !isURL('https://a b') && !isURL('https://a:b') && !isURL('/%zz')
url('HTTPS://u:p@example.com:80/a b?k=1&k=2').getScheme() == 'https' && url('https://u:p@example.com:80/').getHost() == 'example.com:80'
url('https://[::1]:80').getHostname() == '::1' && url('https://[::1]:80').getPort() == '80' && url('https://a').getPort() == ''
url('https://a/b c').getEscapedPath() == '/b%20c' && url('https://a?k=1&k=2&e').getQuery() == {'k': ['1', '2'], 'e': ['']}
!format.dns1123Label().validate(self.name).hasValue() && format.dns1035Label().validate('1a').hasValue()
isSemver('1.2.3-rc.1') && !isSemver('v1.2.3') && !isSemver('1.2') && semver('1.10.0').isGreaterThan(semver('1.9.0')) && semver('1.2.3').minor() == 2
`;

const FAIL = `
self.count < 7
has(self.dropped)
self.ports.all(p, p.protocol == 'TCP')
self.zones == ['a', 'c']
self.wait < duration('1h')
self.name.matches('^12')
self.numbers.all(i, n, n > i)
quantity('1Gi').isLessThan(quantity('1G'))
cidr('10.0.0.0/16').containsCIDR('10.0.0.0/8')
self.absent == 'x' && false
`;

const END_IN_ERROR = `
self.absent == 'x'
self.inner.absent == 'x' || false
self.labels['e'] == ''
self.numbers[4] == 1
1 / (self.count - 7) == 1
self.large * self.large > 0
int(self.name) == 0
duration(self.name) > duration('1s')
self.none.min() == 0
self.?absent.value() == ''
quantity(self.name).isInteger()
ip(self.name).family() == 4
url(self.name).getHost() == ''
`;

const casesOf = (rules, outcome) =>
  rules
    .trim()
    .split("\n")
    .map((rule) => ({ rule, outcome }));

/** `field` is the member of `spec` that has the rule. */
export const CEL_CASES = [...casesOf(HOLD, "holds"), ...casesOf(FAIL, "fails"), ...casesOf(END_IN_ERROR, "errs")].map(
  (each, position) => ({ ...each, field: `case${position}` }),
);

const ruled = ({ field, rule }) => [
  field,
  { type: "object", properties: PROPERTIES, "x-kubernetes-validations": [{ rule, message: "it is false" }] },
];

const spec = { type: "object", properties: Object.fromEntries(CEL_CASES.map(ruled)) };

export const CEL_CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "rules.example.com" },
  spec: {
    group: "example.com",
    scope: "Cluster",
    names: { kind: "Rule", plural: "rules" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
      },
    ],
  },
};

export const resourceFor = ({ field }) => ({
  apiVersion: "example.com/v1",
  kind: "Rule",
  metadata: { name: field },
  spec: { [field]: VALUE },
});
