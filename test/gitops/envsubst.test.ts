import { describe, expect, it } from "vitest";
import { writeGoYaml } from "../../src/gitops/go-yaml.js";
import { isSameRepository, parseAddress } from "../../src/gitops/remotes.js";
import { sourceFile } from "../../src/gitops/repository.js";
import { substitute } from "../../src/gitops/variables.js";
import { dollars } from "../support/deploying.js";

const VALUES = {
  A: "a",
  EMPTY: "",
  HOST: "web.example.com",
  X: "5",
  CRON: "* * * * *",
  QUOTED: '"80"',
  HIDDEN: undefined,
};
const variables = new Map(Object.entries(VALUES).map(([name, value]) => [name, { value }]));

function outcome(text, settings = {}) {
  const [document] = sourceFile("a.yaml", JSON.stringify({ a: dollars(text) })).documents;
  const result = substitute(document, { by: "flux", variables, unset: "fault", ...settings }, []);
  if (result.faults.length > 0) return "fails";
  return result.unknown.length > 0 ? "unknown" : result.document.value.a;
}

describe("Flux's substitution", () => {
  it.each([
    ["x-#{A}-#{A}", "x-a-a"],
    ["#{A:=b}", "a"],
    ["#{B:=b}", "b"],
    ["#{EMPTY:-b}", "b"],
    ["#{A:+b}", "a"],
    ["#{B:=#{A}}", "a"],
    ["#{B:=http://b:80/c}", "http://b:80/c"],
    ["$#{A} $$A $A", dollars("#{A} $A $A")],
    ["#{HOST//./-}", "web-example-com"],
    ["#{HOST%%.*} #{HOST%.*} #{HOST#*.} #{HOST##*.}", "web web.example example.com com"],
    ["#{HOST:0:3}#{A^^}#{#HOST}", "webA15"],
    ["#{EMPTY}", null],
    ["1.#{X}", 1.5],
    ["80#{X}", 805],
    ["#{QUOTED}", "80"],
    ["at: #{X}", "at: 5"],
    ["#{X}\n", "5\n"],
    ["#{HIDDEN:=b}", "unknown"],
    ["#{B}", "fails"],
    ["#{CRON}", "fails"],
    ["#{a[@]}", "fails"],
    ["#{a.b}", "fails"],
    ["#{Y-abc}", "fails"],
  ])("makes %j into %j", (text, expected) => {
    expect(outcome(text)).toBe(expected);
  });

  it("takes an unset variable as the settings say", () => {
    expect(["empty", "unknown"].map((unset) => outcome("a#{B}", { unset }))).toEqual(["a", "unknown"]);
  });

  it("fails nothing where Flux is not known to do it, and changes nothing where nothing does", () => {
    expect(outcome("#{a.b}", { by: "maybe" })).toBe("unknown");
    expect(outcome("#{N:=2}", { by: "none" })).toBe(dollars("#{N:=2}"));
  });
});

it("writes YAML that reads back the same, with only the quotes that it needs", () => {
  const value = { b: [{ d: "<< x >>", c: ["1", "it's: so", ""] }, {}], a: " two\nlines\n", e: "one\ntwo", f: null };
  const text = writeGoYaml(value);
  expect(sourceFile("", text).documents[0].value).toEqual(value);
  expect(text).toContain("b:\n- c:\n  - \"1\"\n  - 'it''s: so'\n  - \"\"\n  d: << x >>\n");
});

it.each([
  ["git@github.com:Team/shop.git", "https://github.com/team/shop", true],
  ["ssh://git@ssh.github.com:443/team/shop", "https://user:token@github.com/team/shop.git/", true],
  ["work:team/shop", "ssh://git@github.com/team/shop", true],
  ["git@ssh.dev.azure.com:v3/org/team/shop", "https://dev.azure.com/org/team/_git/shop", true],
  ["https://github.com/team/shop", "https://gitlab.com/team/shop", false],
  ["https://github.com/team/shop", "https://github.com/team/shop-infra", false],
])("the remote %s and %s are one repository: %s", (remote, url, isSame) => {
  expect(isSameRepository(parseAddress(remote), parseAddress(url))).toBe(isSame);
});
