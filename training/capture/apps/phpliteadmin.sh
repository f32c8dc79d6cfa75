#!/usr/bin/env bash
# Serves Debian 12's phpLiteAdmin 1.9.8.2 on port 4440.
set -euo pipefail

if ! php -r 'exit(extension_loaded("pdo_sqlite") && extension_loaded("mbstring") ? 0 : 1);'; then
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends php-cli php-sqlite3 php-mbstring
fi

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/phpliteadmin
mkdir -p "$home"
cd "$home"
if [ ! -d pkg ]; then
  apt-get download 'phpliteadmin=1.9.8.2*'
  dpkg -x phpliteadmin_*.deb pkg
fi
rm -rf app
mkdir -p app/{data,sessions}
cd app
# The update check and the charts would load from other sites.
sed "/checkVersion('/d; /google.com\/jsapi/d" ../pkg/usr/share/phpliteadmin/phpliteadmin.php >index.php
echo "<?php \$password = 'demo'; \$directory = 'data';" >phpliteadmin.config.php

python3 <<'PY'
import sqlite3

with sqlite3.connect('data/nursery.db') as db:
    db.executescript('''
        create table plants (id integer primary key, name text, colour text, price real, stock integer);
        create table suppliers (id integer primary key, company text, city text);
        create table orders (id integer primary key, customer text, total real);
        create table orders_old (id integer primary key, customer text, total real);
        create table scratch (note text);
        create index plants_by_name on plants (name);
        create view low_stock as select name, stock from plants where stock < 10;
        insert into plants (name, colour, price, stock) values ('Lavender', 'purple', 6.5, 40), ('French lavender', 'pink', 7.5, 8),
            ('Rosemary', 'blue', 4.2, 25), ('Climbing rose', 'red', 18, 6), ('Fern', 'green', 9, 14), ('Tulip', 'yellow', 1.5, 200),
            ('Olive tree', 'silver', 55, 3), ('Basil', 'green', 2.8, 60);
        insert into suppliers (company, city) values ('Greenleaf', 'Utrecht'), ('Terra Pots', 'Siena'), ('Seedworks', 'Leeds');
        insert into orders (customer, total) values ('Mira Sen', 31), ('Jon Ek', 55), ('Ada Okoro', 12.6);
        insert into orders_old select * from orders;
        insert into scratch values ('try peat-free compost');
    ''')
for name in ['payroll', 'staging']:
    with sqlite3.connect(f'data/{name}.db') as db:
        db.execute('create table entries (id integer primary key, label text)')
PY

exec php -d allow_url_fopen=0 -d session.save_path="$PWD/sessions" -S 127.0.0.1:4440
