import {
  CopyObjectCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import { Failure } from "../../base/errors.js";
import { ROOT_INDEX } from "../../model/indexes.js";
import { contentTypeOf } from "../../site/content-type.js";
import { cacheControlOf } from "./cache-control.js";
import { type Requester, s3Requester, statusOf } from "./s3-requests.js";
import type { BucketTarget } from "./store.js";
import { type Listed, STATE_FOLDER, type Store } from "./store.js";

/** Marks a key as ours and tells its content, which an ETag does not under SSE-KMS. */
const DIGEST_METADATA = "kubeschemas-sha256";

export async function openBucket(target: BucketTarget, timeoutMs?: number): Promise<Store> {
  // The SDK's version is locked, so its notice that later ones drop Node 20 is nothing that a user can act on.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const endpoint = target.endpoint ?? (process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL || undefined);
  const clientIn = (region: string | undefined): S3Client =>
    new S3Client({
      region,
      endpoint,
      forcePathStyle: endpoint !== undefined,
      followRegionRedirects: true,
      maxAttempts: 1,
      // R2 and GCS refuse the SDK's CRC32. The signature covers the body's SHA-256 anyway.
      requestChecksumCalculation: "WHEN_REQUIRED",
      responseChecksumValidation: "WHEN_REQUIRED",
      cacheMiddleware: true,
    });
  const client = clientIn(target.region);
  const region = await client.config.region().catch(() => undefined);
  return new Bucket(region ? client : clientIn("us-east-1"), target, s3Requester(timeoutMs));
}

const causeStatus = (error: unknown): number | undefined => statusOf((error as Error).cause);

function undefinedIfAbsent(error: unknown): undefined {
  if (causeStatus(error) === 404 && ((error as Error).cause as Error).name !== "NoSuchBucket") return undefined;
  throw error;
}

class Bucket implements Store {
  readonly hostFiles = {};
  /** Of the root index as last read; undefined if there was none. */
  private rootEtag: string | undefined;

  constructor(
    private readonly client: S3Client,
    private readonly target: BucketTarget,
    private readonly request: Requester,
  ) {}

  locate(path: string): string {
    return `s3://${this.target.bucket}/${this.target.prefix}${path}`;
  }

  async read(path: string): Promise<Buffer | undefined> {
    const answer = await this.request(this.locate(path), async (abortSignal) => {
      const { Body, ETag } = await this.client.send(new GetObjectCommand(this.address(path)), { abortSignal });
      return { bytes: Buffer.from((await Body?.transformToByteArray()) ?? []), ETag };
    }).catch(undefinedIfAbsent);
    if (path === ROOT_INDEX) this.rootEtag = answer?.ETag;
    return answer?.bytes;
  }

  async listState(): Promise<Listed[]> {
    const { bucket, prefix } = this.target;
    const listed: Listed[] = [];
    let token: string | undefined;
    do {
      const input = { Bucket: bucket, Prefix: `${prefix}${STATE_FOLDER}/`, ContinuationToken: token };
      const page = await this.request(this.locate(""), (abortSignal) =>
        this.client.send(new ListObjectsV2Command(input), { abortSignal }),
      );
      for (const { Key = "", LastModified } of page.Contents ?? [])
        listed.push({ path: Key.slice(prefix.length), modified: Number(LastModified) });
      token = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (token);
    return listed;
  }

  async digestOf(path: string): Promise<string | undefined> {
    const head = await this.request(this.locate(path), (abortSignal) =>
      this.client.send(new HeadObjectCommand(this.address(path)), { abortSignal }),
    ).catch(undefinedIfAbsent);
    return head?.Metadata?.[DIGEST_METADATA];
  }

  async write(path: string, bytes: Buffer, sha256: string): Promise<void> {
    const put = (condition = {}): Promise<unknown> => {
      const input = { ...this.description(path, sha256), Body: bytes, ...condition };
      return this.request(this.locate(path), (abortSignal) =>
        this.client.send(new PutObjectCommand(input), { abortSignal }),
      );
    };
    if (path !== ROOT_INDEX) return void (await put());
    // The condition stops a publish that was asleep while another took over its lock.
    await put(this.rootEtag ? { IfMatch: this.rootEtag } : { IfNoneMatch: "*" }).catch(async (error) => {
      if (causeStatus(error) === 501) return put();
      if (causeStatus(error) !== 412) throw error;
      // A try whose answer was lost may have got through.
      if ((await this.digestOf(path)) !== sha256)
        throw new Failure(this.locate(path), "was changed by another publish meanwhile, and stays; publish again");
    });
  }

  async copy(from: string, to: string, sha256: string): Promise<void> {
    const { Bucket, Key } = this.address(from);
    const CopySource = [Bucket, ...Key.split("/")].map(encodeURIComponent).join("/");
    const input = { ...this.description(to, sha256), CopySource, MetadataDirective: "REPLACE" as const };
    await this.request(this.locate(to), (abortSignal) =>
      this.client.send(new CopyObjectCommand(input), { abortSignal }),
    );
  }

  /** One at a time: GCS and older MinIO refuse the SDK's bulk delete. */
  async remove(path: string): Promise<void> {
    await this.request(this.locate(path), (abortSignal) =>
      this.client.send(new DeleteObjectCommand(this.address(path)), { abortSignal }),
    ).catch(undefinedIfAbsent);
  }

  close(): void {
    this.client.destroy();
  }

  private address(path: string) {
    return { Bucket: this.target.bucket, Key: this.target.prefix + path };
  }

  private description(path: string, sha256: string) {
    return {
      ...this.address(path),
      ContentType: contentTypeOf(path),
      CacheControl: cacheControlOf(path),
      Metadata: { [DIGEST_METADATA]: sha256 },
    };
  }
}
