import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const root = new URL('../../', import.meta.url);

/** cargo-leptos builds only the demo's own wasm. */
export default function buildMissing() {
  for (const [output, script] of [['usher-js/usher.js', 'build-module'], ['harness/harness.js', 'build-harness']]) {
    if (!existsSync(new URL(`target/${output}`, root))) execFileSync(`scripts/${script}`, { cwd: root, stdio: 'inherit' });
  }
}
