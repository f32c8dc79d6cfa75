#!/usr/bin/env bash
# Serves Mailpit with a seeded inbox on 127.0.0.1:4100.
set -euo pipefail
home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/mailpit"
[ -x "$home/env/bin/mailpit" ] || micromamba create -q -y -p "$home/env" -c conda-forge mailpit=1.30.1
cd "$home"
rm -f mail.db*

seed() {
  python3 - <<'PY'
import smtplib, time
from email.message import EmailMessage

MAIL = [
    ("Harbor Books <orders@harborbooks.example>", "Your order has shipped", "Orders", None),
    ("Priya Nair <priya@acme.example>", "Quarterly budget review", "Work", "budget.csv"),
    ("Acme Accounts <no-reply@acme.example>", "Reset your password", "Auth", None),
    ("Tomas Berg <tomas@acme.example>", "Lunch on Friday?", "", None),
    ("Garden Weekly <news@gardenweekly.example>", "Ten bulbs to plant now", "Newsletter", None),
    ("Acme Billing <billing@acme.example>", "Invoice 2041 is overdue", "Billing", "invoice-2041.txt"),
    ("Acme Billing <billing@acme.example>", "Invoice 2042 is ready", "Billing", "invoice-2042.txt"),
    ("Acme Accounts <no-reply@acme.example>", "Welcome to Acme", "Auth", None),
]
time.sleep(3)
with smtplib.SMTP("127.0.0.1", 4101, local_hostname="localhost") as smtp:
    for number, (sender, subject, tag, attachment) in enumerate(MAIL):
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = sender, "Dana Reyes <dana@acme.example>", subject
        message["Message-ID"] = f"<{number}@acme.example>"
        if tag:
            message["X-Tags"] = tag
        message.set_content(f"Hello Dana,\n\n{subject}.\n")
        message.add_alternative(f'<html><body><div style="border-radius:4px;display:flex"><h1>{subject}</h1></div></body></html>', subtype="html")
        if attachment:
            message.add_attachment("item,amount\nhosting,120\n", filename=attachment)
        smtp.send_message(message)
PY
}
seed &
exec env/bin/mailpit --listen 127.0.0.1:4100 --smtp 127.0.0.1:4101 --database mail.db \
  --disable-version-check --smtp-disable-rdns --block-remote-css-and-fonts
