#!/usr/bin/env bash
# Serves Fava, with a made-up ledger, on port 4470.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/fava
if [ ! -x "$home/venv/bin/fava" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --only-binary :all: fava==1.30.16
fi

# Fava shows this path, so it stays out of the home directory.
ledger=$(mktemp -d /tmp/ledger.XXX)/household.beancount
"$home/venv/bin/python" - >"$ledger" <<'PY'
print('option "title" "Household"\noption "operating_currency" "EUR"\n')
for account in 'Assets:Checking Assets:Savings Assets:Cash Liabilities:Visa Income:Salary Expenses:Rent Expenses:Groceries Expenses:Dining Expenses:Travel'.split():
    print('2024-01-01 open', account)
for date, flag, payee, narration, to, source, amount in [
    ('2024-11-28', '*', 'Northwind', 'November pay', 'Assets:Checking', 'Income:Salary', 3100),
    ('2024-12-01', '*', 'Elm Lettings', 'December rent', 'Expenses:Rent', 'Assets:Checking', 950),
    ('2025-01-02', '*', 'Elm Lettings', 'January rent', 'Expenses:Rent', 'Assets:Checking', 950),
    ('2025-01-09', '*', 'Green Grocer', 'Weekly shop', 'Expenses:Groceries', 'Liabilities:Visa', 64),
    ('2025-01-28', '*', 'Northwind', 'January pay', 'Assets:Checking', 'Income:Salary', 3100),
    ('2025-02-03', '*', 'Bank', 'Rainy day fund', 'Assets:Savings', 'Assets:Checking', 500),
    ('2025-02-14', '!', 'Trattoria Roma', 'Birthday dinner', 'Expenses:Dining', 'Liabilities:Visa', 88),
    ('2025-03-07', '*', 'Coast Rail', 'Train to Porto', 'Expenses:Travel', 'Liabilities:Visa', 42),
]:
    print(f'\n{date} {flag} "{payee}" "{narration}"{" #holiday" * ("Travel" in to)}\n  {to}  {amount}.00 EUR\n  {source}')
print('''
2025-01-15 event "location" "Lisbon"
2025-03-07 event "location" "Porto"
2025-01-01 price USD 0.95 EUR
2025-03-01 price USD 0.92 EUR
2025-02-04 note Assets:Savings "Rate rises in June"
2025-03-10 balance Assets:Savings 500.00 EUR
2025-03-10 query "spending" "SELECT account, sum(position) WHERE account ~ 'Expenses' GROUP BY account"''')
PY

exec "$home/venv/bin/fava" --host 127.0.0.1 --port 4470 "$ledger"
