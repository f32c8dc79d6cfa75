#!/usr/bin/env bash
# Serves An Otter Wiki on port 4410.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/otterwiki
if [ ! -x "$home/venv/bin/flask" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --prefer-binary otterwiki==2.26.1
fi

rm -rf "$home/data"
git init -q -b main "$home/data/pages"
cd "$home/data"
cat >settings.cfg <<CFG
REPOSITORY = '$PWD/pages'
SQLALCHEMY_DATABASE_URI = 'sqlite:///$PWD/wiki.db'
SECRET_KEY = 'only-for-made-up-records'
SITE_NAME = 'Allotment Club'
MAIL_SUPPRESS_SEND = True
CFG

# Fixed dates give the same commit ids on every start, and some controls are named after them.
export GIT_AUTHOR_DATE='1780000000 +0000' GIT_COMMITTER_DATE='1780000000 +0000'
OTTERWIKI_SETTINGS=$PWD/settings.cfg exec "$home/venv/bin/python" - <<'PY'
from datetime import datetime
from werkzeug.security import generate_password_hash
from otterwiki.server import app, db, storage
from otterwiki.models import User

with app.app_context():
    for name in ['Ines Duarte', 'Colin Reed', 'Farah Malik', 'Joe Brandt', 'Joe Tanaka', 'Marta Novak', 'Owen Price', 'Yuki Mori']:
        db.session.add(User(
            name=name, email=name.lower().replace(' ', '.') + '@example.org', password_hash=generate_password_hash('demo-demo'),
            first_seen=datetime.now(), last_seen=datetime.now(), email_confirmed=True, is_admin=name in ('Ines Duarte', 'Colin Reed'),
            is_approved=name not in ('Owen Price', 'Yuki Mori'), allow_read=True, allow_write=name[0] in 'ICFM', allow_upload=name[0] in 'ICM'))
    db.session.commit()

def store(path, text, message, name='Ines Duarte'):
    storage.store(path, text, message, (name, name.lower().replace(' ', '.') + '@example.org'))

store('home.md', '# Home\n\nWelcome to the club. Start with [[Plot Rules]].\n', 'Welcome the members')
for title in ['Beekeeping', 'Plot Rules', 'Seed Swap', 'Spring Planting', 'Autumn Planting', 'Tool Shed', 'Watering Rota', 'Old Fees']:
    store(f'{title.lower()}.md', f'# {title}\n\nNotes on {title.lower()}, from slugs to the frost dates.\n', f'Start {title}')
text = '# Compost\n\nAsk at the [[Tool Shed]] for a fork.\n'
store('compost.md', text, 'Start Compost')
for heading, name in [('Turning the heap', 'Farah Malik'), ('What to leave out', 'Marta Novak')]:
    text += f'\n## {heading}\n\nNever add meat or bindweed.\n'
    store('compost.md', text, f'Explain {heading.lower()}', name)
for file in ['bin-sizes.csv', 'rota-2025.txt', 'rota-2026.txt']:
    store(f'compost/{file}', file, f'Attach {file}', 'Colin Reed')

app.run('127.0.0.1', 4410)
PY
