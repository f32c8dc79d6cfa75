import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const root = new URL('../../', import.meta.url);

/** cargo-leptos builds only the demo's own wasm. */
export default function buildModuleIfMissing() {
  if (!existsSync(new URL('target/usher-js/usher.js', root))) execFileSync('scripts/build-module', { cwd: root, stdio: 'inherit' });
}
