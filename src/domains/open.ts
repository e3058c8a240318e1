import type { Domain } from "../core/domain.js";
import { InputError, quote } from "../core/errors.js";
import { travelDomain, type TravelOptions } from "./travel/index.js";

export interface DomainOptions extends TravelOptions {
  /** "travel", the default, or a domain folder. */
  domain?: string;
}

/** The domain that `--domain`, `--env` and `--compat` name. */
export async function openDomain(options: DomainOptions = {}): Promise<Domain> {
  const { domain = "travel", env, compat } = options;
  if (domain === "travel") return travelDomain({ env, compat });
  throw new InputError(`There is no domain ${quote(domain)}.`, { fix: 'Use "travel".' });
}
