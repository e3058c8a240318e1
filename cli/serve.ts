import { findWeights } from "../src/io/models/source.js";
import { startLocalServer } from "../src/io/python/server.js";
import { defineCommand, printResult } from "./command.js";
import { LOCAL_MODEL_ARGUMENT, numberFlag } from "./flags.js";

const isPort = (port: number): boolean => Number.isInteger(port) && port >= 0 && port <= 65_535;

export const command = defineCommand(
  (parser) =>
    parser
      .positional("model", LOCAL_MODEL_ARGUMENT)
      .option("port", {
        ...numberFlag("port", "The port on 127.0.0.1; 0 takes any free one", isPort, "0 to 65535"),
        default: 8000,
      })
      .example("tt serve runs/model", "Serve a fine-tune")
      .example("tt serve local:HuggingFaceTB/SmolLM2-135M-Instruct --port 8001", "Serve any model"),
  async (flags, reporter) => {
    const name = findWeights(flags.model, "serve here");
    // Serves until a signal ends this process, or the server fails.
    await new Promise<never>((_, onFailure) => {
      startLocalServer(name, { port: flags.port, reporter, onFailure }).then(({ baseUrl }) => {
        reporter.info("Serving OpenAI's chat completions API. Ctrl-C stops it.");
        printResult(flags, { baseUrl, model: name }, () => baseUrl);
      }, onFailure);
    });
  },
);
