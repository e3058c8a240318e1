import { InputError, ToolkitError } from "../core/errors.js";

const USER_FAULTS: Record<string, [problem: string, fix: string]> = {
  ENOENT: ["There is no such file or folder.", "Check the path."],
  EISDIR: ["This is a folder, not a file.", "Name a file."],
  ENOTDIR: ["Part of this path is a file, not a folder.", "Check the path."],
  EEXIST: ["A file is in the way of this folder.", "Choose another path, or move the file."],
  EACCES: ["Permission is denied.", "Change its permissions, or choose another path."],
  EPERM: ["Permission is denied.", "Change its permissions, or choose another path."],
  EROFS: ["The file system is read-only.", "Choose another path."],
  ENAMETOOLONG: ["The name is too long.", "Choose a shorter path."],
};

/** Turns a system error about a file into one that says what to do. Others pass through. */
export function explainFileError(error: unknown, path?: string): unknown {
  if (!(error instanceof Error)) return error;
  const { code = "", path: failedPath } = error as NodeJS.ErrnoException;
  const place = path ?? failedPath;
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) {
    const problem =
      code === "EFBIG" ? "The file is larger than this system allows." : "The disk is full.";
    return new ToolkitError(problem, { place, fix: "Free some space.", cause: error });
  }
  const fault = USER_FAULTS[code];
  return fault ? new InputError(fault[0], { place, fix: fault[1], cause: error }) : error;
}

export function onFile<T>(path: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    throw explainFileError(error, path);
  }
}
