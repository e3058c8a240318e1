export type { Format } from "./formats.js";
export { generateTrajectories, type TrajectoryOptions } from "./generate.js";
export type { Counts, Manifest } from "./manifest.js";
export { writeTasks, type TaskFileOptions } from "./write-tasks.js";
