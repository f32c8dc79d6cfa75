import { expect, test } from '@playwright/test';

const control = (id, name = 'Compact layout') => ({ id, role: 'switch', name, description: '', disabled: false, editable: false, checked: false });
const valid = { goal: 'Turn on compact layout', mode: 'task', controls: [control('c1'), control('c2', 'Dark theme')] };
const post = (request, origin, data) => request.post('/api/usher/decisions', { data, headers: { origin, 'content-type': 'application/json' } });
const refusal = async reply => [reply.status(), (await reply.json()).code];

test('refuses a caller with no cookie, and a foreign origin', async ({ request, baseURL }) => {
  expect(await refusal(await post(request, baseURL, valid))).toEqual([401, 'unauthenticated']);
  await request.get('/');
  expect(await refusal(await post(request, 'https://elsewhere.example', valid))).toEqual([403, 'forbidden_origin']);
  expect(await (await post(request, baseURL, valid)).json()).toMatchObject({ outcome: 'selected', target: 'c1', costSource: 'unavailable', inputTokens: expect.any(Number) });
});

test('finds one control among two thousand', async ({ request, baseURL }) => {
  await request.get('/');
  const controls = Array.from({ length: 2000 }, (_, index) => control(`c${index}`, index === 1700 ? 'Compact layout' : `Feature ${index}`));
  expect(await (await post(request, baseURL, { ...valid, controls })).json()).toMatchObject({ outcome: 'selected', target: 'c1700' });
});
