#!/usr/bin/env bash
# Serves Node-RED on port 4310 with three flows that use no network.
set -euo pipefail

home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/node-red"
[ -x "$home/node_modules/.bin/node-red" ] || npm install --prefix "$home" --no-audit --no-fund --ignore-scripts node-red@4.1.18

rm -rf "$home/data"
mkdir -p "$home/data"
cat > "$home/data/settings.js" <<'EOF'
module.exports = {
  uiHost: '127.0.0.1',
  uiPort: 4310,
  flowFile: 'flows.json',
  credentialSecret: false,
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, codeEditor: { lib: 'ace' } },
};
EOF
cat > "$home/data/flows.json" <<'EOF'
[
  {"id":"greenhouse","type":"tab","label":"Greenhouse"},
  {"id":"doorbell","type":"tab","label":"Doorbell"},
  {"id":"energy","type":"tab","label":"Energy report"},
  {"id":"poll","type":"inject","z":"greenhouse","name":"Poll sensor","props":[{"p":"payload"},{"p":"topic","vt":"str"}],"repeat":"600","topic":"humidity","payload":"42","payloadType":"num","x":130,"y":80,"wires":[["route"]]},
  {"id":"route","type":"switch","z":"greenhouse","name":"Too dry?","property":"payload","propertyType":"msg","rules":[{"t":"lt","v":"40","vt":"num"},{"t":"else"}],"checkall":"true","outputs":2,"x":310,"y":80,"wires":[["limit"],["log"]]},
  {"id":"limit","type":"delay","z":"greenhouse","name":"Wait for pump","pauseType":"delay","timeout":"5","timeoutUnits":"seconds","rate":"1","nbRateUnits":"1","rateUnits":"second","randomFirst":"1","randomLast":"5","randomUnits":"seconds","outputs":1,"x":500,"y":60,"wires":[["table"]]},
  {"id":"table","type":"csv","z":"greenhouse","name":"Readings","spec":"rfc","sep":",","hdrin":true,"hdrout":"none","multi":"one","ret":"\\r\\n","temp":"time,humidity","skip":"0","strings":true,"x":500,"y":200,"wires":[["log"]]},
  {"id":"log","type":"debug","z":"greenhouse","name":"Log humidity","active":true,"tosidebar":true,"complete":"payload","x":500,"y":130,"wires":[]}
]
EOF
exec "$home/node_modules/.bin/node-red" --no-telemetry --userDir "$home/data"
