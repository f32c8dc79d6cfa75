#!/usr/bin/env bash
# Serves pgAdmin on port 4340, with a PostgreSQL server of its own on port 4341.
set -euo pipefail

home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/pgadmin"
if [ ! -x "$home/venv/bin/pgadmin4" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install -q --prefer-binary pgadmin4==9.18
fi
bin=/usr/lib/postgresql/15/bin
[ -x "$bin/initdb" ] || apt-get install -y --no-install-recommends postgresql-15

data="$(mktemp -d)"
cd "$data"
owner=()
# PostgreSQL refuses to run as root.
if [ "$(id -u)" = 0 ]; then
  chown nobody "$data"
  owner=(runuser -u nobody --)
fi
trap '"${owner[@]}" "$bin/pg_ctl" -D "$data/db" -m immediate stop; rm -rf "$data"' EXIT
"${owner[@]}" "$bin/initdb" -D db -U postgres -A trust -E UTF8 --no-sync > /dev/null
"${owner[@]}" "$bin/pg_ctl" -D db -o "-h 127.0.0.1 -p 4341 -k ''" start
"$bin/psql" -q -h 127.0.0.1 -p 4341 -U postgres <<'EOF'
create role analyst login;
create table customers (id serial primary key, name text not null, email text, newsletter boolean);
create table orders (id serial primary key, customer integer references customers, total numeric);
insert into customers (name, email) values ('Maya Lind', 'maya@example.com'), ('Tomas Berg', 'tomas@example.com');
EOF

web="$(echo "$home"/venv/lib/python3*/site-packages/pgadmin4)"
cat > "$web/config_local.py" <<EOF
SERVER_MODE = False
DATA_DIR = '$data/pgadmin'
DEFAULT_SERVER = '127.0.0.1'
DEFAULT_SERVER_PORT = 4340
MASTER_PASSWORD_REQUIRED = False
USE_OS_SECRET_STORAGE = False
UPGRADE_CHECK_ENABLED = False
AUTO_DISCOVER_SERVERS = False
SHOW_GRAVATAR_IMAGE = False
LLM_ENABLED = False
DEFAULT_BINARY_PATHS = {'pg': '$bin'}
EOF
cat > servers.json <<'EOF'
{"Servers":{"1":{"Name":"Shop","Group":"Servers","Host":"127.0.0.1","Port":4341,"MaintenanceDB":"postgres","Username":"postgres","ConnectionParameters":{"sslmode":"disable","passfile":"none"}}}}
EOF
"$home/venv/bin/python" "$web/setup.py" setup-db
"$home/venv/bin/python" "$web/setup.py" load-servers "$data/servers.json"
"$home/venv/bin/pgadmin4"
