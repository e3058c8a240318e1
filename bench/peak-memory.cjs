// Loaded into each measured process, to leave its peak resident set, in KiB, in a file.
process.on("exit", () => {
  const peak = String(process.resourceUsage().maxRSS);
  require("node:fs").writeFileSync(process.env.PEAK_MEMORY_FILE, peak);
});
