export const origin = 'http://127.0.0.1:4470';
export const source = { name: 'Fava', version: '1.30.16', licence: 'MIT', homepage: 'https://beancount.github.io/fava/' };
export const pause = 700;

export async function tour(page, capture) {
  const visit = async (screen, path, prepare) => {
    await page.goto(`/household/${path}`);
    await page.waitForTimeout(1000);
    await prepare?.();
    await page.waitForTimeout(400);
    await capture(screen);
  };
  await visit('income', 'income_statement/');
  await visit('balance-sheet', 'balance_sheet/?time=2025');
  await visit('journal', 'journal/');
  await visit('account', 'account/Assets:Checking/');
  await visit('add-transaction', 'events/#add-transaction');
  await visit('query', 'query/?query_string=SELECT+payee,+sum(number)+GROUP+BY+payee');
  await visit('holdings', 'holdings/');
  await visit('statistics', 'statistics/');
  await visit('editor', 'editor/');
  await visit('options', 'options/');
}
