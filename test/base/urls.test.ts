import { expect, test } from "vitest";
import { joinUrl, shownUrl, withShownUrls } from "../../src/base/urls.js";

test.each([
  ["https://user:SECRET@example.com/x", "https://example.com/x"],
  ["https://SECRET@example.com/x", "https://example.com/x"],
  ["https://user:SEC/RET@example.com/x", "https://example.com/x"],
  ["https://user:123/RET@example.com/x", "https://example.com/x"],
  ["https://user:S?E#C@R/ET@127.0.0.1:8080/x?a=b", "https://127.0.0.1:8080/x"],
  ["https://me@example.org:SEC/RET@example.com/x", "https://example.com/x"],
  ["https://example.com/x?sig=SEC@RET&se=1", "https://example.com/x"],
  ["http://minio:9000/x?token=SEC@RET", "http://minio:9000/x"],
  ["http://user:SECRET@minio/x?token=SEC@RET", "http://minio/x"],
  ["https://example.com/x#SECRET", "https://example.com/x"],
  ["s3://KEY:/SEC/RET+@bucket/prefix", "s3://bucket/prefix"],
  ["oci://user:SECRET@registry/chart@sha256:abc", "oci://registry/chart@sha256:abc"],
  ["http://user:SECRET@web:80/cert-manager@1.18/index.json", "http://web:80/cert-manager@1.18/index.json"],
  ["ssh://git:SECRET@[::1]:22/x.git", "ssh://[::1]:22/x.git"],
  ["git@example.com:org/x.git", "example.com:org/x.git"],
  ["user:SEC/RET@example.com:org/x.git", "example.com:org/x.git"],
])("%s is shown without its secrets", (url, shown) => {
  expect(shownUrl(url)).toBe(shown);
});

test.each([
  "https://cdn.example.com/gh/org/x@main/crds.yaml",
  "http://127.0.0.1:8080/flux@latest/index.json",
  "http://web:8080/cert-manager@1.18.2-standalone/x.json",
  "file:///srv/a@b/x.git",
  "output/what?.yaml",
  "cert-manager@1.18",
  "C:\\sites\\me@home",
])("%s is shown whole", (location) => {
  expect(shownUrl(location)).toBe(location);
});

test("the URLs in another program's words lose their secrets", () => {
  const words = `unable to access 'https://u:SEC/RET@a.example/x/': Get "https://b.example/y?sig=SECRET": no u:SECRET@c:z`;
  expect(withShownUrls(words, ["u:SECRET@c:z"])).toBe(
    `unable to access 'https://a.example/x/': Get "https://b.example/y": no c:z`,
  );
});

test.each([
  ["https://example.com/site", "https://example.com/site/v1/index.json"],
  ["https://example.com/site//?t=a/b#top", "https://example.com/site/v1/index.json?t=a/b"],
  ["https://example.com?t=x", "https://example.com/v1/index.json?t=x"],
])("a path is joined to %s before its query", (base, joined) => {
  expect(joinUrl(base, "v1/index.json")).toBe(joined);
});
