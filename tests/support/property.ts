/** Property tests are seeded, so a failure repeats. */
export const SEEDED = { seed: 20240618, numRuns: 200 };
