import { existsSync, openAsBlob } from "node:fs";
import { File } from "node:buffer";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { OpenAI } from "openai";
import { z } from "zod";
import { InputError, ToolkitError } from "../../../src/core/errors.js";
import type { Reporter } from "../../../src/core/reporter.js";
import { writeJson } from "../../../src/io/atomic.js";
import { readStored } from "../../../src/io/jsonl.js";
import { describeFailure, retry } from "../shared/hosted.js";
import { replyWith, KEY_VARIABLE, type Host } from "./host.js";
import type { JobSpec } from "../provider.js";

const UPLOADS_FILE = "uploads.json";
const UPLOADS_VERSION = 1;
const UPLOAD_MILLISECONDS = 3_600_000;
const PROCESSING_MILLISECONDS = 1_800_000;

const uploadsSchema = z.object({
  version: z.literal(UPLOADS_VERSION),
  job: z.string(),
  address: z.string(),
  trainingFile: z.string(),
  validationFile: z.string().optional(),
});

export type Uploads = z.infer<typeof uploadsSchema>;

/** A job whose uploads are not on record has never been sent. */
export function readUploads(spec: JobSpec): Uploads | undefined {
  const path = join(spec.folder, UPLOADS_FILE);
  const uploads = existsSync(path) ? readStored(path, uploadsSchema, UPLOADS_VERSION) : undefined;
  return uploads?.job === spec.id ? uploads : undefined;
}

export async function uploadData(
  client: OpenAI,
  host: Host,
  spec: JobSpec,
  reporter: Reporter,
): Promise<Uploads> {
  const known = readUploads(spec);
  if (known) return known;

  async function upload(path: string): Promise<string> {
    reporter.info(`Uploading ${basename(path)}.`);
    // Azure's documentation demands a byte-order mark.
    const mark = host.kind === "azure" ? "\uFEFF" : "";
    const file = new File([mark, await openAsBlob(path)], `${spec.id}.${basename(path)}`);
    const uploaded = await retry(() =>
      replyWith(
        "id",
        client.files.create({ file, purpose: "fine-tune" }, { timeout: UPLOAD_MILLISECONDS }),
      ),
    );
    await waitUntilProcessed(client, host, uploaded);
    return uploaded.id;
  }

  const uploads: Uploads = {
    version: UPLOADS_VERSION,
    job: spec.id,
    address: host.address,
    trainingFile: await upload(spec.trainFile),
    validationFile: spec.validationFile && (await upload(spec.validationFile)),
  };
  writeJson(join(spec.folder, UPLOADS_FILE), uploads);
  return uploads;
}

/** Azure refuses a job whose file is still being read. Others queue it, and some give no status. */
async function waitUntilProcessed(
  client: OpenAI,
  host: Host,
  uploaded: OpenAI.FileObject,
): Promise<void> {
  const deadline = Date.now() + PROCESSING_MILLISECONDS;
  let file = uploaded;
  for (let wait = 100; ; wait = Math.min(wait * 2, 10_000)) {
    if (file.status === "error") {
      const reason = describeFailure(file.status_details ?? "no reason given", KEY_VARIABLE);
      throw new InputError(`The server refused the uploaded file (${reason}).`, {
        place: host.address,
      });
    }
    if (host.kind !== "azure" || !file.status || file.status === "processed") return;
    if (Date.now() > deadline) {
      throw new ToolkitError(`The file ${file.id} is still not processed after half an hour.`, {
        fix: "Run the same command again later.",
      });
    }
    await sleep(wait);
    file = await retry(() => replyWith("id", client.files.retrieve(uploaded.id)));
  }
}
