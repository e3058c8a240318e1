// Nebius serves no tuned model by itself. Its jobs end with an adapter's files, to be fetched.
import { join } from "node:path";
import type { OpenAI } from "openai";
import { writeAtomically } from "../../../src/io/atomic.js";
import { markTimeout } from "../../../src/io/models/endpoints.js";
import { repeatable } from "../shared/hosted.js";
import { answerWith } from "./answer.js";

export async function downloadAdapter(
  client: OpenAI,
  fileIds: readonly string[],
  folder: string,
): Promise<void> {
  for (const id of fileIds) {
    const { filename } = await repeatable(() => answerWith("filename", client.files.retrieve(id)));
    const bytes = await repeatable(async () => {
      const response = await client.files.content(id).catch(markTimeout);
      return new Uint8Array(await response.arrayBuffer());
    });
    // The name comes from outside, with the checkpoint's folder before it.
    writeAtomically(join(folder, filename.replace(/^.*[\\/]/s, "")), bytes);
  }
}
