import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { workerPath } from "../../../src/io/python/script.js";
import type { TuningSettings } from "../provider.js";

/** Python's arguments for training the job in `jobFile` on the machine of this rank. */
export async function trainingArguments(
  jobFile: string,
  { processes = 1, machines = 1, mainAddress }: TuningSettings,
  machineRank: number | string = 0,
): Promise<string[]> {
  const script = [workerPath("main.py"), "train", jobFile];
  if (processes * machines === 1) return script;
  const [host, port] = mainAddress?.split(":") ?? ["127.0.0.1", await freePort()];
  const flags = {
    num_processes: processes * machines,
    num_machines: machines,
    machine_rank: machineRank,
    main_process_ip: host,
    main_process_port: port,
    mixed_precision: "no",
    dynamo_backend: "no",
  };
  // Despite its name, --multi_gpu is what starts several processes on CPUs too, without MPI.
  const launcher = ["-m", "accelerate.commands.launch", "--multi_gpu"];
  const words = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  return [...launcher, ...words, ...script];
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A command as it may be pasted into a POSIX shell. */
export function shellCommand(words: string[]): string {
  const quoted = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return words.map((word) => (/^[\w./=:-]+$/.test(word) ? word : quoted(word))).join(" ");
}
