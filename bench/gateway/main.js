// Usage: node bench/gateway/main.js [--short] [crashes] [replicas] [growth] [abuse]
// A broken guarantee fails the run. Times and memory are only reported.
import { parseArgs } from 'node:util';
import { abuse } from './abuse.js';
import { crashes, replicas } from './failures.js';
import { growth } from './growth.js';

const FULL = { kills: 100, tabs: 1_000, seconds: 20, events: [1_000, 100_000], rounds: 100, repeats: 50 };
const SHORT = { kills: 3, tabs: 40, seconds: 1, events: [40, 400], rounds: 3, repeats: 2 };
const TESTS = { crashes, replicas, growth, abuse };

const { values, positionals } = parseArgs({ options: { short: { type: 'boolean' } }, allowPositionals: true });
for (const name of positionals.length ? positionals : Object.keys(TESTS)) {
  if (!Object.hasOwn(TESTS, name)) throw new Error(`${name} is not one of ${Object.keys(TESTS).join(', ')}`);
  console.log(name, await TESTS[name](values.short ? SHORT : FULL));
}
