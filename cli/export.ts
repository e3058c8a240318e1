import { exportGguf, PRECISIONS } from "../finetune/export.js";
import { shellQuote } from "../src/core/text/shell.js";
import { defineCommand, printResult } from "./command.js";
import { textFlag } from "./flags.js";

export const command = defineCommand(
  (parser) =>
    parser
      .positional("model", {
        type: "string",
        demandOption: true,
        describe: "A fine-tune's folder, or local:REPO_OR_DIR",
      })
      .options({
        out: { ...textFlag("The folder for model.gguf and its Modelfile"), demandOption: true },
        format: {
          choices: ["gguf"],
          default: "gguf",
          requiresArg: true,
          describe: "GGUF is what llama.cpp and Ollama load",
        },
        precision: {
          choices: PRECISIONS,
          default: "q8_0" as const,
          requiresArg: true,
          describe: "Of the weights; q8_0 is 8 bits",
        },
      })
      .example("tt export runs/model --format gguf --out runs/gguf", "Export a fine-tune"),
  async (flags, reporter) => {
    const { model, out, precision } = flags;
    const files = await exportGguf({ model, out, precision, reporter });
    printResult(flags, files, () =>
      [
        `Wrote ${files.gguf} (${Math.ceil(files.bytes / 1e6)} MB) and ${files.modelfile}.`,
        `Serve it with: llama-server --model ${shellQuote(files.gguf)} --jinja --temp 0`,
        `Or with:       ollama create tuned --file ${shellQuote(files.modelfile)}`,
      ].join("\n"),
    );
  },
);
