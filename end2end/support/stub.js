// A local HTTP server that a test answers for.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** `answer` is given the address and the body, and gives JSON, or `{ status, location }`. */
export async function stub(answer) {
  const server = createServer(async (request, response) => {
    const reply = await answer(new URL(request.url, url), await text(request)) ?? { status: 404 };
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.location && { location: reply.location } });
    response.end(JSON.stringify(reply));
  }).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return url;
}
