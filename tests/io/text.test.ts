import { expect, test } from "vitest";
import { formatColumns } from "../../src/io/terminal.js";
import { readLines, readText } from "../../src/io/text.js";
import { scratchFile } from "../support/files.js";

const LATE_ACCENT = `${"plain words\n".repeat(30_000)}suède`;

test.each([
  ["UTF-8 whose first accent comes late", LATE_ACCENT, Buffer.from(LATE_ACCENT)],
  ["Windows-1252 whose first accent comes late", LATE_ACCENT, Buffer.from(LATE_ACCENT, "latin1")],
  ["text that starts as an image does", "BMW café", Buffer.from("BMW café", "latin1")],
  ["short UTF-16 with no mark", "[]", Buffer.from("[]", "utf16le")],
  ["big-endian UTF-16 with no mark", "a\n東京", Buffer.from("a\n東京", "utf16le").swap16()],
  ["mixed line ends", "a\nb\nc\nd\u2028e", Buffer.from("a\rb\r\nc\r\r\nd\u2028e")],
])("%s is read whole and by line", async (_, text, bytes) => {
  const path = scratchFile("sample.txt", bytes);
  const lines = [];
  for await (const line of readLines(path)) lines.push(line.text);
  expect(lines.join("\n")).toBe(text);
  expect(readText(path)).toBe(text);
});

test("columns line up around wide characters", () => {
  const rows = [
    ["東京", "1"],
    ["Lyons", "22"],
  ];
  expect(formatColumns(rows)).toBe("東京    1\nLyons  22");
});
