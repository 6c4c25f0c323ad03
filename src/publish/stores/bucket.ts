import {
  CopyObjectCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  type HeadObjectCommandOutput,
  ListObjectsV2Command,
  type ListObjectsV2CommandOutput,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import { cleanVersion, versionOf } from "../../api/versions.js";
import { Failure } from "../../base/errors.js";
import { ROOT_INDEX } from "../../indexes/indexes.js";
import { contentTypeOf } from "../../site/content-type.js";
import { collectionOfPath } from "../../site/layout.js";
import { type Requester, s3Requester, statusOf } from "./s3-requests.js";
import { type BucketTarget, type Listed, STATE_FOLDER, type Store } from "./store.js";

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

/** Nothing is immutable: a better converter rewrites even an old release. */
export function cacheControlOf(path: string): string {
  const [folder = ""] = path.split("/", 1);
  if (folder === STATE_FOLDER) return "no-store";
  const isTopFile = folder === path;
  if (isTopFile || path === `${folder}/index.json`) return "no-cache";
  const isOneVersion = cleanVersion(versionOf(collectionOfPath(folder))) !== undefined;
  return `public, max-age=${isOneVersion ? 86_400 : 300}`;
}

const causeStatus = (error: unknown): number | undefined => statusOf((error as Error).cause);

function undefinedIfAbsent(error: unknown): undefined {
  if (causeStatus(error) === 404 && ((error as Error).cause as Error).name !== "NoSuchBucket") return undefined;
  throw error;
}

type Condition = { IfMatch?: string; IfNoneMatch?: string };

/**
 * The ways to say "only if it is as I read it", to try in turn. Ceph's gateway, and so DigitalOcean Spaces, compares
 * If-Match with the ETag without its quotes, and answers 412 to the standard form (slatedb/slatedb#1818).
 */
function conditionsOn(etag: string | undefined): Condition[] {
  if (etag === undefined) return [{ IfNoneMatch: "*" }];
  return [...new Set([etag, etag.replaceAll('"', "")])].map((IfMatch) => ({ IfMatch }));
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

  async list(folder: string): Promise<Listed[]> {
    const objects = (await this.pages(`${folder}/`)).flatMap(({ Contents = [] }) => Contents);
    return objects.map(({ Key = "", LastModified }) => ({ path: this.pathOf(Key), modified: Number(LastModified) }));
  }

  async topFolders(): Promise<string[]> {
    const prefixes = (await this.pages("", "/")).flatMap(({ CommonPrefixes = [] }) => CommonPrefixes);
    return prefixes.map(({ Prefix = "" }) => this.pathOf(Prefix).replace(/\/$/, ""));
  }

  async hasContent(path: string): Promise<boolean> {
    return ((await this.head(path))?.ContentLength ?? 0) > 0;
  }

  async digestOf(path: string): Promise<string | undefined> {
    return (await this.head(path))?.Metadata?.[DIGEST_METADATA];
  }

  write(path: string, bytes: Buffer, sha256: string): Promise<void> {
    return path === ROOT_INDEX ? this.writeRootIndex(bytes, sha256) : this.put(path, bytes, sha256);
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

  /** The condition stops a publish that was asleep while another took over its lock. */
  private async writeRootIndex(bytes: Buffer, sha256: string): Promise<void> {
    for (const condition of conditionsOn(this.rootEtag)) {
      try {
        return await this.put(ROOT_INDEX, bytes, sha256, condition);
      } catch (error) {
        const lacksConditions = causeStatus(error) === 501;
        if (lacksConditions) return this.put(ROOT_INDEX, bytes, sha256);
        if (causeStatus(error) !== 412) throw error;
      }
    }
    // A try whose answer was lost may have got through.
    if ((await this.digestOf(ROOT_INDEX)) !== sha256)
      throw new Failure(this.locate(ROOT_INDEX), "was changed by another publish meanwhile, and stays; publish again");
  }

  private async put(path: string, bytes: Buffer, sha256: string, condition: Condition = {}): Promise<void> {
    const input = { ...this.description(path, sha256), Body: bytes, ...condition };
    await this.request(this.locate(path), (abortSignal) =>
      this.client.send(new PutObjectCommand(input), { abortSignal }),
    );
  }

  private head(path: string): Promise<HeadObjectCommandOutput | undefined> {
    return this.request(this.locate(path), (abortSignal) =>
      this.client.send(new HeadObjectCommand(this.address(path)), { abortSignal }),
    ).catch(undefinedIfAbsent);
  }

  private async pages(start: string, Delimiter?: string): Promise<ListObjectsV2CommandOutput[]> {
    const { Bucket, Key: Prefix } = this.address(start);
    const pages: ListObjectsV2CommandOutput[] = [];
    let ContinuationToken: string | undefined;
    do {
      const command = new ListObjectsV2Command({ Bucket, Prefix, Delimiter, ContinuationToken });
      const page = await this.request(this.locate(""), (abortSignal) => this.client.send(command, { abortSignal }));
      pages.push(page);
      ContinuationToken = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (ContinuationToken);
    return pages;
  }

  private pathOf(key: string): string {
    return key.slice(this.target.prefix.length);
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
