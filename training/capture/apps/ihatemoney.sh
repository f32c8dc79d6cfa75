#!/usr/bin/env bash
# Serves I hate money on port 4520. Its projects, flat and ski, have the private code demo.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/ihatemoney
if [ ! -x "$home/venv/bin/ihatemoney" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install ihatemoney==7.2.1
fi
rm -rf "$home/run"
mkdir "$home/run"
cd "$home/run"

cat >settings.cfg <<CONF
SQLALCHEMY_DATABASE_URI = 'sqlite:///$PWD/db.sqlite'
SECRET_KEY = 'only-for-local-capture'
SESSION_COOKIE_SECURE = False
ACTIVATE_DEMO_PROJECT = False
MAIL_SUPPRESS_SEND = True
CONF
cat >serve.py <<'PY'
from collections import defaultdict
from datetime import date, timedelta

from flask import request, session
from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.models import Bill, BillType, Person, Project, db
from ihatemoney.run import create_app
from sqlalchemy import text
from werkzeug.security import generate_password_hash

# The app would fetch exchange rates.
CurrencyConverter.get_rates = lambda self: defaultdict(lambda: 1.0)

flat = [
    ('Electricity March', 'Rosa', 84.2), ('Internet', 'Ben Adler', 39.9), ('Pizza night', 'Chloe', 46), ('Plumber', 'Omar', 120),
    ('Cleaning supplies', 'Ben Kaplan', 17.35), ('Electricity February', 'Rosa', 91.6), ('Pizza oven', 'Omar', 149),
    ('Window repair', 'Chloe', 75), ('Houseplants', 'Ben Adler', 28), ('Water', 'Ben Kaplan', 52.4),
]
# A page holds 100 bills.
flat += [(f'Groceries week {96 - n}', ['Rosa', 'Chloe', 'Omar'][n % 3], 30 + n * 7 % 41) for n in range(96)]
flat += [('Moving van', 'Rosa', 210), ('Spare keys', 'Omar', 24)]
ski = [('Chalet', 'Rosa', 900), ('Lift passes', 'Priya', 480), ('Fondue', 'Tom', 96), ('Petrol', 'Lena', 70)]

app = create_app()
with app.app_context():
    for id, name, names, bills in [
        ('flat', 'Elm Street flat', ['Rosa', 'Ben Adler', 'Ben Kaplan', 'Chloe', 'Omar'], flat),
        ('ski', 'Ski trip', ['Rosa', 'Priya', 'Tom', 'Lena'], ski),
    ]:
        project = Project(id=id, name=name, password=generate_password_hash('demo'), contact_email='rosa@example.org', default_currency='XXX')
        people = {name: Person(name=name, project=project) for name in names}
        db.session.add_all([project, *people.values()])
        db.session.commit()
        for n, (what, payer, amount) in enumerate(bills):
            db.session.add(Bill(
                what=what, payer_id=people[payer].id, amount=amount, owers=list(people.values()), date=date(2025, 3, 28) - timedelta(days=7 * n),
                bill_type=BillType.EXPENSE, original_currency='XXX', project_default_currency='XXX',
            ))
        db.session.commit()
    db.session.execute(text("create table preferences as select 'en' as language"))
    db.session.commit()


# The app keeps the language in a cookie. This copy lets a judge read it with the rest.
@app.after_request
def note_language(response):
    if request.endpoint == 'main.change_lang':
        db.session.execute(text('update preferences set language = :code'), {'code': session.get('lang', 'en')})
        db.session.commit()
    return response


app.run(host='127.0.0.1', port=4520, load_dotenv=False)
PY
IHATEMONEY_SETTINGS_FILE_PATH=$PWD/settings.cfg exec ../venv/bin/python serve.py
