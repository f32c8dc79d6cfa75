// The demo with a language model, which a local stub plays.
import { expect, test } from '@playwright/test';
import { Server } from '../support/server.js';
import { stub } from '../support/stub.js';

const completion = answer => ({ choices: [{ finish_reason: 'stop', message: { content: JSON.stringify({ kind: 'action', choices: [], reply: '', ...answer }) } }] });
const option = (prompt, name) => prompt.split('\n').find(line => line.includes(`"name":"${name}"`)).split(':')[0];

/** `answer` is given each prompt but that of the check at start-up. */
async function visit(browser, path, answer, env = { USHER_DECIDER_MODEL: 'llm' }) {
  const url = await stub((_, body) => {
    const prompt = JSON.parse(body).messages[1].content;
    return prompt.includes('open help') ? completion() : answer(prompt);
  });
  const server = await Server.start({ USHER_LLM_PROVIDER: 'vllm', USHER_LLM_MODEL: 'stub', USHER_LLM_BASE_URL: url, USHER_LLM_RETRIES: '0', USHER_LLM_CONTEXT_TOKENS: '32000', ...env });
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.goto(server.url + path);
  const say = async goal => {
    await page.getByRole('textbox', { name: 'Ask Usher' }).fill(goal);
    await page.keyboard.press('Enter');
  };
  return { server, page, say, result: page.locator('[data-usher-result]') };
}

test('a text that the model writes is shown, and entered only after a yes', async ({ browser }) => {
  const written = 'We accept the estimate.';
  const { server, page, say, result } = await visit(browser, '/claims', prompt => completion({
    choices: [prompt.includes('Filled') ? { option: 'done', probability: 0.9, value: '' } : { option: option(prompt, 'Note'), probability: 0.9, value: written }],
  }));
  await say('note down that we agree');
  await expect(page.getByRole('alertdialog')).toContainText(written);
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('');
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(result).toHaveAttribute('data-usher-result', 'completed');
  expect((await (await page.request.post(`${server.url}/api/list_claims`)).json())[0].note).toBe(written);
  await server.remove();
});

for (const sharesText of [false, true]) {
  test(`a question is answered in its language with a value that stays in the browser, ${sharesText ? 'with' : 'without'} the page's text`, async ({ browser }) => {
    let sent;
    const { server, say, result } = await visit(browser, '/settings', prompt => {
      sent = prompt;
      return completion({ kind: 'question', reply: 'Ihr Limit ist {value}.', choices: [{ option: option(prompt, 'Approval limit'), probability: 0.9, value: '' }] });
    }, { USHER_DECIDER_MODEL: 'llm', USHER_LLM_PAGE_TEXT: String(sharesText) });
    await say('Wie hoch ist mein Limit?');
    await expect(result).toContainText('Ihr Limit ist 5000.');
    expect([sent.includes('5000'), sent.includes('Changes are saved as you make them.')]).toEqual([false, sharesText]);
    await server.remove();
  });
}

test('when the LLM fails, the embedded model\'s offers remain', async ({ browser }) => {
  const { server, page, say } = await visit(browser, '/', () => ({ status: 500 }), {});
  await say('delete the report or the summary task');
  await expect(page.locator('[data-usher-candidate]').first()).toBeVisible();
  await server.remove();
});

test('a wrong key stops the server as it starts', async () => {
  const url = await stub(() => ({ status: 401, error: { message: 'wrong key' } }));
  await expect(Server.start({ USHER_LLM_PROVIDER: 'vllm', USHER_LLM_MODEL: 'stub', USHER_LLM_BASE_URL: url, USHER_DATA_DIR: test.info().outputPath() })).rejects.toThrow('did not start');
});
