// Answers that MinIO does not give, from a mock. test/publish/publish.real.test.ts has the real thing.
import { expect, onTestFinished, test, vi } from "vitest";
import { openBucket } from "../../src/publish/stores/bucket.js";
import { serve } from "../support/http.js";

vi.stubEnv("AWS_PROFILE", "");
vi.stubEnv("AWS_ACCESS_KEY_ID", "test");
vi.stubEnv("AWS_SECRET_ACCESS_KEY", "test");

/** A bucket whose requests get `answers` in turn, and the last one from then on. */
async function bucketAnswering(...answers) {
  const { url, requests } = await serve((request, response) => {
    request.resume();
    (answers.length > 1 ? answers.shift() : answers[0])(response);
  });
  const bucket = await openBucket({ type: "bucket", bucket: "bucket", prefix: "a b/", endpoint: url }, 500);
  onTestFinished(() => bucket.close());
  return { bucket, requests };
}

const ok = (body) => (response) => response.end(body);
const error = (status, code) => (response) =>
  response.writeHead(status).end(`<Error><Code>${code}</Code><Message>Said the server.</Message></Error>`);

test("a reset, a page from a proxy, a cut body and a stalled one are tried again", async () => {
  const half = (then) => (response) =>
    response.writeHead(200, { "content-length": 5 }).write("wh", () => then(response));
  const { bucket } = await bucketAnswering(
    half(() => {}),
    (response) => response.writeHead(503).end("<html>Service <b>Unavailable</html>"),
    (response) => response.socket.resetAndDestroy(),
    half((response) => response.destroy()),
    ok("whole"),
  );
  expect(String(await bucket.read("file"))).toBe("whole");
});

test("a silent endpoint times out", async () => {
  const { bucket } = await bucketAnswering(() => {});
  await expect(bucket.read("file")).rejects.toThrow("s3://bucket/a b/file: timed out, after 3 tries");
});

test("a refusal is not tried again, and neither it nor a missing bucket is a missing key", async () => {
  const { bucket, requests } = await bucketAnswering(error(403, "AccessDenied"), error(404, "NoSuchBucket"));
  await expect(bucket.read("file")).rejects.toThrow("s3://bucket/a b/file: Said the server (AccessDenied, HTTP 403)");
  await expect(bucket.read("file")).rejects.toThrow("NoSuchBucket");
  expect(requests).toHaveLength(2);
});

test("a listing follows its pages", async () => {
  const page = (key, rest) =>
    ok(`<ListBucketResult><Contents><Key>a b/${key}</Key></Contents>${rest}</ListBucketResult>`);
  const { bucket, requests } = await bucketAnswering(
    page("one", "<IsTruncated>true</IsTruncated><NextContinuationToken>next</NextContinuationToken>"),
    page("two", "<IsTruncated>false</IsTruncated>"),
  );
  expect((await bucket.list(".kubeschemas")).map(({ path }) => path)).toEqual(["one", "two"]);
  expect(requests[1].url).toContain("continuation-token=next");
});

test("an error inside a copy's 200 is tried again", async () => {
  const { bucket, requests } = await bucketAnswering(error(200, "InternalError"), ok("<CopyObjectResult/>"));
  await bucket.copy("from.json", "to.json", "digest");
  expect(requests.map(({ headers }) => headers["x-amz-copy-source"])).toEqual(Array(2).fill("bucket/a%20b/from.json"));
});

test("a store without conditions gets the root index without, and never a CRC32", async () => {
  const { bucket, requests } = await bucketAnswering(error(501, "NotImplemented"), ok(""));
  await bucket.write("index.json", Buffer.from("{}"), "digest");
  expect(requests.map(({ headers }) => headers["if-none-match"])).toEqual(["*", undefined]);
  expect(Object.keys(requests[1].headers).filter((name) => name.includes("checksum"))).toEqual([]);
});

test("a failed condition is no fault if the index is the one just sent", async () => {
  const holding = (digest) => (response) => response.setHeader("x-amz-meta-kubeschemas-sha256", digest).end();
  const failed = error(412, "PreconditionFailed");
  const { bucket } = await bucketAnswering(failed, holding("ours"), failed, holding("theirs"));
  await bucket.write("index.json", Buffer.from("{}"), "ours");
  await expect(bucket.write("index.json", Buffer.from("{}"), "ours")).rejects.toThrow("changed by another publish");
});

test("Ceph, which answers 412 to a quoted If-Match, gets it unquoted, and a changed index still stays", async () => {
  let etag = "one";
  const { bucket, requests } = await bucketAnswering((response) => {
    const { method, headers } = response.req;
    if (method === "PUT" && headers["if-match"] !== etag) return error(412, "PreconditionFailed")(response);
    response.setHeader("etag", `"${etag}"`).end();
  });
  await bucket.read("index.json");
  await bucket.write("index.json", Buffer.from("{}"), "ours");
  expect(requests.map(({ headers }) => headers["if-match"])).toEqual([undefined, '"one"', "one"]);
  etag = "two";
  await expect(bucket.write("index.json", Buffer.from("{}"), "ours")).rejects.toThrow("changed by another publish");
});
