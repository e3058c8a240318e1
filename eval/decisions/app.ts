// The app that a decision comes from: the domain's, unless the row brings other tools.
import type { Tool } from "../../src/core/calls/call.js";
import { nativeName, toNativeTools } from "../../src/core/calls/native-calls.js";
import { isObject } from "../../src/core/json.js";
import type { NativeTool } from "../../src/core/model.js";
import type { Decision } from "../../src/core/task/decision.js";
import type { Domain } from "../../src/core/task/domain.js";

export interface App {
  /** As a model is sent them. */
  nativeTools: NativeTool[];
  /** The same, under their native names, for reading calls. */
  tools: Tool[];
  /** Absent where the row's tools are not the domain's. Its prompt and slots then don't apply. */
  domain?: Domain;
}

const apps = new WeakMap<Domain, WeakMap<object, App>>();

export function appOf({ tools }: Pick<Decision, "tools">, domain: Domain): App {
  const known = apps.get(domain) ?? new WeakMap<object, App>();
  const app = known.get(tools ?? domain) ?? createApp(tools ?? toNativeTools(domain.tools), domain);
  apps.set(domain, known.set(tools ?? domain, app));
  return app;
}

function createApp(nativeTools: NativeTool[], domain: Domain): App {
  const own = new Map(domain.tools.map((tool) => [nativeName(tool.name), tool]));
  const tools = nativeTools.map(({ function: { name, description, parameters } }): Tool => {
    const properties = isObject(parameters?.properties) ? parameters.properties : {};
    const plain = { type: "object", properties } as Tool["parameters"];
    return { description, parameters: plain, ...own.get(name), name };
  });
  return {
    nativeTools,
    tools,
    domain: tools.some(({ name }) => own.has(name)) ? domain : undefined,
  };
}

/** What a run is said to be on: the domain's name, unless no decision uses it. */
export function domainOf(
  decisions: readonly Decision[],
  domain: Domain,
): { domain: string; environment?: string } {
  const isUsed = decisions.length === 0 || decisions.some((one) => appOf(one, domain).domain);
  return isUsed
    ? { domain: domain.name, environment: domain.environment }
    : { domain: "own tools" };
}
