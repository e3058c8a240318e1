// Nebius serves no tuned model by itself. Its jobs end with an adapter's files, to be fetched.
import { join } from "node:path";
import type { OpenAI } from "openai";
import { writeAtomically } from "../../../src/io/atomic.js";
import { markTimeout } from "../../../src/io/models/endpoints.js";
import { retry } from "../shared/hosted.js";
import { replyWith } from "./host.js";

export async function downloadAdapter(
  client: OpenAI,
  fileIds: readonly string[],
  folder: string,
): Promise<void> {
  for (const id of fileIds) {
    const { filename } = await retry(() => replyWith("filename", client.files.retrieve(id)));
    const bytes = await retry(async () => {
      const response = await client.files.content(id).catch(markTimeout);
      return new Uint8Array(await response.arrayBuffer());
    });
    // Keeps only the last part of the server's name, which starts with the checkpoint's folder.
    writeAtomically(join(folder, filename.replace(/^.*[\\/]/s, "")), bytes);
  }
}
