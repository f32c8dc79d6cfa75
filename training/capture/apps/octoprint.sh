#!/usr/bin/env bash
# Serves OctoPrint on 127.0.0.1:4490 with its virtual printer. Every plugin and check that would call out is off.
set -euo pipefail
home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/octoprint"
if [ ! -x "$home/env/bin/octoprint" ]; then
  python3 -m venv "$home/env"
  "$home/env/bin/pip" install -q octoprint==1.11.8
fi

data="$(mktemp -d)"
trap 'kill "${server:-}" 2>/dev/null && wait; rm -rf "$data"' EXIT
key=demo-key
cat > "$data/config.yaml" <<YAML
api: {key: $key}
server:
  firstRun: false
  onlineCheck: {enabled: false}
  pluginBlacklist: {enabled: false}
  pythonEolCheck: {enabled: false}
  seenWizards: {corewizard: 4}
accessControl: {defaultReauthenticationTimeout: 0}
serial: {autoconnect: true, port: VIRTUAL, baudrate: 115200}
gcodeAnalysis: {runAt: never}
plugins:
  _disabled: [achievements, announcements, backup, classicwebcam, discovery, errortracking, file_check, firmware_check, health_check,
    pi_support, pluginmanager, softwareupdate, tracking]
  virtual_printer: {enabled: true}
YAML
mkdir -p "$data/uploads/Spares"
for name in benchy benchy_large cable_clip calibration_cube phone_stand phone_stand_v2 plant_pot wall_hook Spares/fan_duct; do
  printf 'G28\nG1 X10 Y10 Z0.2 E1\n' > "$data/uploads/$name.gcode"
done
octoprint=("$home/env/bin/octoprint" --basedir "$data")
"${octoprint[@]}" user add --password demo-password --admin ines
"${octoprint[@]}" serve --iknowwhatimdoing --host 127.0.0.1 --port 4490 &
server=$!
api=http://127.0.0.1:4490/api
until curl -fso /dev/null -m 5 -H "X-Api-Key: $key" "$api/version"; do kill -0 "$server"; sleep 1; done

post() { curl -fsSo /dev/null -H "X-Api-Key: $key" -H 'Content-Type: application/json' -d "$2" "$api/$1"; }
for user in bruno dana daniel keiko marek; do
  post access/users '{"name":"'$user'","password":"demo-password","active":true,"groups":["users"]}'
done
for name in 'Garage Mini' 'Garage Maxi' Classroom; do
  post printerprofiles '{"profile":{"id":"'"${name// /_}"'","name":"'"$name"'","model":"Kit"}}'
done
echo 'OctoPrint is ready'
wait "$server"
