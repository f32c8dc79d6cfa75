#!/usr/bin/env bash
# Serves Datasette, with its schema editor and a small bookshop database, on 127.0.0.1:4130.
set -euo pipefail
home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/datasette"
if [ ! -x "$home/venv/bin/datasette" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install -q datasette==0.65.2 datasette-edit-schema==0.7.1
fi
cd "$home"
rm -f bookshop.db

venv/bin/python - <<'PY'
import sqlite_utils

db = sqlite_utils.Database("bookshop.db")
db.executescript("""
create table authors (id integer primary key, name text, country text);
create table books (id integer primary key, title text, author_id integer references authors(id), genre text, price float);
create table orders (id integer primary key, book_id integer references books(id), customer text, status text);
insert into authors values (1, 'Jane Austen', 'England'), (2, 'Jules Verne', 'France'), (3, 'Mary Shelley', 'England'), (4, 'Mark Twain', 'USA');
insert into books values (1, 'Emma', 1, 'romance', 7.5), (2, 'Persuasion', 1, 'romance', 6), (3, 'The Mysterious Island', 2, 'adventure', 9),
  (4, 'Frankenstein', 3, 'horror', 8), (5, 'Tom Sawyer', 4, 'adventure', 5.5);
insert into orders values (1, 1, 'Ines', 'shipped'), (2, 4, 'Omar', 'pending'), (3, 4, 'Ines', 'refunded'), (4, 5, 'Wei', 'shipped'), (5, 3, 'Omar', 'shipped');
""")
db["books"].enable_fts(["title"])
db["orders"].create_index(["status"])
PY
cat > metadata.json <<'JSON'
{
  "title": "Harbor Books",
  "databases": { "bookshop": { "queries": {
    "customer_orders": { "title": "Orders by customer", "sql": "select * from orders where customer = :customer and status = :status" },
    "add_author": { "title": "Add an author", "sql": "insert into authors (name, country) values (:name, :country)", "write": true }
  } } }
}
JSON
mkdir -p plugins
cat > plugins/operator.py <<'PY'
from datasette import hookimpl


@hookimpl
def actor_from_request():
    return {"id": "root"}
PY
exec venv/bin/datasette bookshop.db --metadata metadata.json --plugins-dir plugins --host 127.0.0.1 --port 4130
