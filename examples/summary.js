// Prints what an audit packet says: who asked, what the policy said, who approved, and what changed.
import { readFileSync } from 'node:fs';

const file = process.argv[2] ?? 'examples/replays/claims-review.json';

/** A packet's text must not pass for a line of the summary, or drive the terminal. @param {string} line */
const plain = line => line.replace(/[\p{Cc}\p{Cf}]/gu, ' ');

/** @param {any} before @param {any} after @returns {string[]} */
function changes(before, after) {
  const read = frame => new Map(frame.geometry.nodes.map(node => [node.id, `“${node.name}”${node.enabled ? '' : ', disabled'}`]));
  const [was, now] = [read(before), read(after)];
  return [...new Set([...was.keys(), ...now.keys()])].filter(id => was.get(id) !== now.get(id)).map(id => `  ${id}: ${was.get(id) ?? 'absent'} → ${now.get(id) ?? 'absent'}`);
}

/** @param {any} action @returns {string[]} */
const describe = ({ actionId, status, request, requestedAt, policy, approval, frameBefore, frameAfter, output, error }) => [
  `${actionId}: ${status}`,
  `  requested by ${request.actor} at ${requestedAt}`,
  policy && `  policy: ${policy.allow ? 'allowed' : 'not allowed'}${policy.requiresApproval ? ', with approval' : ''}`,
  approval && `  ${approval.approved ? 'approved' : 'denied'} by ${approval.actor} at ${approval.timestamp}`,
  output && `  output: ${JSON.stringify(output)}`,
  error && `  reason: ${error}`,
  ...frameBefore && frameAfter ? changes(frameBefore, frameAfter) : [],
].filter(Boolean);

try {
  const packet = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  const { formatVersion = 1, sessionId, actions, frames, trace } = packet.replay ?? packet;
  if (formatVersion !== 1) throw new Error(`it has format ${formatVersion}, and this reads format 1`);
  if (![actions, frames, trace?.events].every(Array.isArray)) throw new Error('it has no list of actions, frames or events');
  const heading = `Session ${sessionId}. Requests: ${actions.length}. Events: ${trace.events.length}. Frames: ${frames.length}.`;
  console.log([heading, ...actions.flatMap(describe)].map(plain).join('\n'));
} catch (error) {
  console.error(plain(`${file} could not be read as an audit packet: ${error.message}`));
  process.exitCode = 1;
}
