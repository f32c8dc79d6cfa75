#!/usr/bin/env bash
# Serves sqlite-web, with a vet's made-up database, on port 4420.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/sqlite-web
if [ ! -x "$home/venv/bin/sqlite_web" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --only-binary :all: sqlite-web==0.8.2
fi

# Every screen shows the database's path, which should not name a home folder.
cd "$(mktemp -d -t clinic.XXX)"
"$home/venv/bin/python" - <<'PY'
import sqlite3

sqlite3.connect('clinic.db').executescript('''
CREATE TABLE owners (id INTEGER PRIMARY KEY, name TEXT, city TEXT, phone TEXT, fax TEXT);
CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, species TEXT, weight REAL, notes TEXT);
CREATE TABLE treatments (id INTEGER PRIMARY KEY, title TEXT, price REAL);
CREATE TABLE pets_backup (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE scratch (id INTEGER PRIMARY KEY, note TEXT);
CREATE INDEX pets_by_name ON pets (name);
CREATE INDEX pets_by_species ON pets (species);
INSERT INTO owners (name, city, phone) VALUES
  ('Anna Berg', 'Leeds', '555-0101'), ('Anna Rossi', 'York', '555-0102'), ('Karl Weiss', 'Hull', '555-0103'),
  ('Mei Chen', 'Leeds', '555-0104'), ('Omar Said', 'Ripon', '555-0105'), ('Paula Grant', 'York', '555-0106'),
  ('Ravi Nair', 'Selby', '555-0107'), ('Tess Young', 'Whitby', '555-0108');
INSERT INTO pets (name, species, weight, notes) VALUES
  ('Biscuit', 'dog', 12.5, 'limps'), ('Luna', 'cat', 4.1, 'shy'), ('Luna', 'rabbit', 1.8, 'bites'), ('Max', 'dog', 31, 'diabetic'),
  ('Maxine', 'parrot', 0.4, 'talks'), ('Pickle', 'ferret', 1.1, 'escapes'), ('Shelly', 'tortoise', 2.6, 'hibernating'), ('Ziggy', 'cat', 5.3, 'deaf');
INSERT INTO treatments (title, price) VALUES
  ('Check-up', 35), ('Dental cleaning', 120), ('Dental X-ray', 80), ('Flea treatment', 18), ('Microchip', 25),
  ('Nail trim', 12), ('Rabies shot', 40), ('Worming', 15);
''')
PY

exec "$home/venv/bin/sqlite_web" --no-browser --quiet --host 127.0.0.1 --port 4420 clinic.db
