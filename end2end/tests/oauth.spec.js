// The official MCP client finds the authorization server, registers, signs in and acts, with no key.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from '@playwright/test';
import { Server, freePort } from '../support/server.js';
import { stub } from '../support/stub.js';

const CALLBACK = 'http://127.0.0.1/callback';

/** It grants whatever is asked, to the user whom `signedIn` names. */
function authorizationServer(signedIn) {
  let granted;
  return stub(({ origin, pathname, searchParams }, body) => ({
    '/.well-known/oauth-authorization-server': () => ({
      issuer: origin, authorization_endpoint: `${origin}/authorize`, token_endpoint: `${origin}/token`, registration_endpoint: `${origin}/register`,
      response_types_supported: ['code'], code_challenge_methods_supported: ['S256'],
    }),
    '/register': () => ({ ...JSON.parse(body), client_id: 'assistant' }),
    '/authorize': () => {
      granted = { active: true, sub: signedIn(), client_id: searchParams.get('client_id'), scope: searchParams.get('scope'), aud: searchParams.get('resource') };
      return { status: 302, location: `${CALLBACK}?code=code` };
    },
    '/token': () => ({ access_token: 'token', token_type: 'Bearer' }),
    '/introspect': () => (new URLSearchParams(body).get('token') === 'token' ? granted : { active: false }),
  })[pathname]?.());
}

function credentials() {
  const kept = {};
  return {
    kept,
    redirectUrl: CALLBACK,
    clientMetadata: { redirect_uris: [CALLBACK] },
    clientInformation: () => kept.client,
    saveClientInformation: client => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: tokens => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: verifier => void (kept.verifier = verifier),
    redirectToAuthorization: async url => void (kept.code = new URL((await fetch(url, { redirect: 'manual' })).headers.get('location')).searchParams.get('code')),
  };
}

test('an MCP client connects through OAuth, and acts in its own user\'s tab', async ({ page }) => {
  let visitor;
  const issuer = await authorizationServer(() => visitor), address = `127.0.0.1:${await freePort()}`, resource = `http://${address}/gateway/mcp`;
  const server = await Server.start({ LEPTOS_SITE_ADDR: address, USHER_OAUTH_ISSUER: issuer, USHER_OAUTH_INTROSPECTION: `${issuer}/introspect`, USHER_OAUTH_RESOURCE: resource });
  await page.goto(`${server.url}/claims`);
  await page.getByRole('switch', { name: 'Allow outside agents' }).click();
  await expect(page.locator('[data-usher-presence=connected]')).toBeVisible();
  visitor = await (await page.request.post(`${server.url}/api/visitor_name`)).json();

  const authProvider = credentials(), transport = () => new StreamableHTTPClientTransport(new URL(resource), { authProvider });
  const first = transport(), client = new Client({ name: 'test', version: '1' });
  await expect(new Client({ name: 'test', version: '1' }).connect(first)).rejects.toThrow('Unauthorized');
  await first.finishAuth(authProvider.kept.code);
  await client.connect(transport());
  expect((await client.callTool({ name: 'usher_ask', arguments: { goal: 'Turn on dark theme' } })).structuredContent.status).toBe('completed');
  expect((await (await page.request.post(`${server.url}/api/load_settings`)).json()).dark_theme).toBe('true');
  expect((await client.callTool({ name: 'usher_get_replay', arguments: {} })).structuredContent.replay.actions.at(-1).request).toMatchObject({ actor: `${visitor}/assistant`, via: 'mcp' });
  await server.remove();
});
