#!/usr/bin/env bash
# Serves Calibre-Web on port 4330 with a small library.
set -euo pipefail

home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/calibre-web"
if [ ! -x "$home/venv/bin/cps" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install -q --prefer-binary calibreweb==0.6.27
fi

rm -rf "$home/data"
mkdir -p "$home/data/library"
cd "$home/data"
export CALIBRE_DBPATH="$PWD" CALIBRE_PORT=4330
"$home/venv/bin/cps" -s 'admin:Demo-password1' || [ -f app.db ]
"$home/venv/bin/python" - <<'EOF'
import os, sqlite3, uuid
import calibreweb.__main__
from cps import db
from sqlalchemy import Float, create_engine

with create_engine("sqlite:///library/metadata.db").begin() as connection:
    for table in db.Base.metadata.tables.values():
        table.schema = None
    db.Books.__table__.c.series_index.type = Float()
    db.Base.metadata.create_all(connection)

books = [
    ("Pride and Prejudice", "Jane Austen", "Romance"),
    ("Emma", "Jane Austen", "Romance"),
    ("Dracula", "Bram Stoker", "Horror"),
    ("Frankenstein", "Mary Shelley", "Horror"),
    ("The Time Machine", "H. G. Wells", "Science Fiction"),
    ("Moby Dick", "Herman Melville", "Adventure"),
]
with sqlite3.connect("library/metadata.db") as library:
    library.execute("insert into library_id values (1, ?)", [str(uuid.uuid4())])
    for number, (title, author, tag) in enumerate(books, 1):
        day = f"2024-03-0{number} 12:00:00"
        library.execute(
            "insert into books (id, title, sort, author_sort, timestamp, pubdate, last_modified, series_index, path, has_cover, uuid)"
            " values (?, ?, ?, ?, ?, ?, ?, '1.0', ?, 0, ?)", [number, title, title, author, day, day, day, title, str(uuid.uuid4())])
        library.execute("insert or ignore into authors (name, sort, link) values (?, ?, '')", [author, author])
        library.execute("insert or ignore into tags (name) values (?)", [tag])
        library.execute("insert into books_authors_link select ?, id from authors where name = ?", [number, author])
        library.execute("insert into books_tags_link select ?, id from tags where name = ?", [number, tag])
        library.execute("insert into data (book, format, uncompressed_size, name) values (?, 'EPUB', 420000, ?)", [number, title])
with sqlite3.connect("app.db") as app:
    app.execute("update settings set config_calibre_dir = ?, config_port = 4330, config_uploading = 1", [os.path.abspath("library")])
    for name in ("Holiday reading", "Book club"):
        app.execute("insert into shelf (uuid, name, is_public, user_id) values (?, ?, 0, 1)", [str(uuid.uuid4()), name])
EOF
exec "$home/venv/bin/cps" -i 127.0.0.1
